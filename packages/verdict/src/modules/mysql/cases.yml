source: Built from plugins/modules/mysql_db.py of community.mysql, not recorded.
action: community.mysql.mysql_db
cases:
  a database that was dropped:
    verdict: drift
    runs:
      - changed: false
        db: shop
        db_list: [shop]
        executed_commands: []
        invocation: &task { module_args: { name: [shop], state: present } }
      - { changed: true, db: shop, db_list: [shop], executed_commands: ["CREATE DATABASE `shop`"], invocation: *task }
  an import on every run:
    cause: always-changed
    runs:
      - &changed
        changed: true
        db: shop
        db_list: [shop]
        msg: ""
        invocation: { module_args: { name: [shop], state: import, target: /srv/seed.sql } }
      - *changed
      - *changed
---
source: Built from plugins/module_utils/user.py of community.mysql, not recorded.
action: community.mysql.mysql_user
cases:
  accounts of one name for two hosts:
    verdict: drift
    runs:
      - - &changed
          changed: true
          user: app
          msg: New privileges granted
          password_changed: false
          invocation:
            module_args: { name: app, host: localhost, priv: "shop.*:ALL", update_password: always, state: present }
        - changed: true
          user: app
          msg: New privileges granted
          password_changed: false
          invocation: &task
            module_args: { name: app, host: "%", priv: "shop.*:SELECT", update_password: always, state: present }
      - - *changed
        - { changed: false, user: app, msg: User unchanged, password_changed: false, invocation: *task }
  a password that the server salts:
    cause: unsalted-hash
    runs:
      - &changed2
        changed: true
        user: app
        msg: User unchanged
        password_changed: true
        invocation: &task2
          module_args:
            name: app
            host: "%"
            priv: "shop.*:SELECT"
            update_password: always
            state: present
            plugin: caching_sha2_password
            plugin_auth_string: VALUE_SPECIFIED_IN_NO_LOG_PARAMETER
      - *changed2
      - *changed2
  a privilege that was granted by hand, beside that password:
    verdict: drift
    runs:
      - *changed2
      - *changed2
      - changed: true
        user: app
        msg: "Privileges updated: granted [], revoked ['DROP']"
        password_changed: true
        invocation: *task2
  a privilege that MariaDB calls otherwise:
    cause: check-mode-artifact
    modes: [apply, check]
    runs:
      - changed: false
        user: app
        msg: "Privileges updated: granted ['REPLICATION CLIENT'], revoked ['BINLOG MONITOR']"
        password_changed: false
        invocation: &task3
          module_args:
            name: app
            host: localhost
            priv: "*.*:PROCESS,REPLICATION CLIENT"
            update_password: always
            state: present
      - changed: true
        user: app
        msg: "Privileges updated: granted ['REPLICATION CLIENT'], revoked ['BINLOG MONITOR']"
        password_changed: false
        invocation: *task3
---
source: Built from plugins/modules/mysql_variables.py of community.mysql, not recorded.
action: community.mysql.mysql_variables
cases:
  one of two variables was set by hand:
    verdict: drift
    runs:
      - - &changed
          changed: true
          msg: "Variable change succeeded prev_value=151"
          invocation: { module_args: { variable: max_connections, value: "200", mode: global } }
        - changed: true
          msg: "Variable change succeeded prev_value=10"
          invocation: &task { module_args: { variable: long_query_time, value: "2", mode: global } }
      - - *changed
        - { changed: false, msg: Variable is already set to requested value., invocation: *task }
