source: Built from plugins/modules/postgresql_db.py of community.postgresql, not recorded.
action: community.postgresql.postgresql_db
cases:
  a database that was dropped:
    verdict: drift
    runs:
      - changed: false
        db: shop
        executed_commands: []
        invocation: &task { module_args: { name: shop, db: postgres, state: present } }
      - { changed: true, db: shop, executed_commands: ['CREATE DATABASE "shop"'], invocation: *task }
  a dump on every run:
    cause: always-changed
    runs:
      - &changed
        changed: true
        rc: 0
        msg: ""
        cmd: "/usr/bin/pg_dump --dbname=shop > /var/backups/shop.sql"
        invocation: { module_args: { name: shop, state: dump, target: /var/backups/shop.sql } }
      - *changed
      - *changed
---
source: Built from plugins/modules/postgresql_schema.py of community.postgresql, not recorded.
action: community.postgresql.postgresql_schema
cases:
  schemas of one name in two databases:
    verdict: drift
    runs:
      - - &changed
          changed: true
          schema: sales
          invocation: { module_args: { name: sales, login_db: shop, owner: shop, state: present } }
        - changed: true
          schema: sales
          invocation: &task { module_args: { name: sales, login_db: blog, owner: blog, state: present } }
      - - *changed
        - { changed: false, schema: sales, invocation: *task }
---
source: Built from plugins/modules/postgresql_set.py of community.postgresql, not recorded.
action: community.postgresql.postgresql_set
cases:
  one setting on two servers of a machine:
    verdict: drift
    runs:
      - - &changed
          changed: true
          name: work_mem
          restart_required: false
          invocation: { module_args: { name: work_mem, value: "8MB", login_port: 5432 } }
        - changed: true
          name: work_mem
          restart_required: false
          invocation: &task { module_args: { name: work_mem, value: "64MB", login_port: 5433 } }
      - - *changed
        - { changed: false, name: work_mem, restart_required: false, invocation: *task }
---
source: Built from plugins/modules/postgresql_user.py of community.postgresql, not recorded.
action: community.postgresql.postgresql_user
cases:
  a role that was made a superuser:
    verdict: drift
    runs:
      - changed: false
        user: shop
        queries: []
        invocation: &task { module_args: { name: shop, role_attr_flags: NOSUPERUSER, state: present } }
      - { changed: true, user: shop, queries: ['ALTER USER "shop" WITH NOSUPERUSER'], invocation: *task }
  a password that cannot be read back:
    cause: unsalted-hash
    runs:
      - &changed
        changed: true
        user: shop
        queries: ['ALTER USER "shop" WITH ENCRYPTED PASSWORD %(password)s ']
        invocation: &task2
          module_args:
            name: shop
            password: VALUE_SPECIFIED_IN_NO_LOG_PARAMETER
            no_password_changes: false
            state: present
            comment: The shop
      - *changed
      - *changed
  one more statement beside the password:
    verdict: drift
    runs:
      - *changed
      - *changed
      - changed: true
        user: shop
        queries: ['ALTER USER "shop" WITH ENCRYPTED PASSWORD %(password)s ', 'COMMENT ON ROLE "shop" IS ''The shop''']
        invocation: *task2
---
source: Built from plugins/modules/postgresql_privs.py of community.postgresql, not recorded.
action: community.postgresql.postgresql_privs
cases:
  one of a role's two grants was revoked:
    verdict: drift
    runs:
      - - &changed
          changed: true
          queries: ['GRANT SELECT ON table "public"."orders" TO "app";']
          invocation:
            module_args: { login_db: shop, roles: app, type: table, objs: orders, privs: SELECT, state: present }
        - changed: true
          queries: ['GRANT UPDATE ON table "public"."carts" TO "app";']
          invocation: &task
            module_args: { login_db: shop, roles: app, type: table, objs: carts, privs: UPDATE, state: present }
      - - *changed
        - { changed: false, queries: ['GRANT UPDATE ON table "public"."carts" TO "app";'], invocation: *task }
---
source: Built from plugins/modules/postgresql_membership.py of community.postgresql, not recorded.
action: community.postgresql.postgresql_membership
cases:
  one of a role's two groups was revoked:
    verdict: drift
    runs:
      - - &changed
          changed: true
          state: present
          invocation: { module_args: { groups: [readers], target_roles: [app], state: present } }
        - changed: true
          state: present
          invocation: &task { module_args: { groups: [writers], target_roles: [app], state: present } }
      - - *changed
        - { changed: false, state: present, invocation: *task }
---
source: Built from plugins/modules/postgresql_pg_hba.py of community.postgresql, not recorded.
action: community.postgresql.postgresql_pg_hba
cases:
  one of two rules was deleted:
    verdict: drift
    runs:
      - - &changed
          changed: true
          msgs: [Changed, Writing]
          invocation:
            module_args:
              dest: /etc/postgresql/15/main/pg_hba.conf
              contype: host
              databases: all
              users: shop
              address: "192.0.2.0/24"
              method: scram-sha-256
              state: present
        - changed: true
          msgs: [Changed, Writing]
          invocation: &task
            module_args:
              dest: /etc/postgresql/15/main/pg_hba.conf
              contype: host
              databases: all
              users: blog
              address: "192.0.2.0/24"
              method: scram-sha-256
              state: present
      - - *changed
        - { changed: false, msgs: [], invocation: *task }
