source: Built from plugins/modules/postgresql_query.py of community.postgresql, not recorded.
action: community.postgresql.postgresql_query
cases:
  a row that needed correcting again:
    verdict: drift
    runs:
      - changed: false
        query: "UPDATE flags SET active = false WHERE active"
        rowcount: 0
        statusmessage: UPDATE 0
        invocation: &task { module_args: { login_db: shop, query: "UPDATE flags SET active = false WHERE active" } }
      - changed: true
        query: "UPDATE flags SET active = false WHERE active"
        rowcount: 1
        statusmessage: UPDATE 1
        invocation: *task
  a statement that always counts as a change:
    cause: always-changed
    runs:
      - &changed
        changed: true
        query: "CREATE TABLE IF NOT EXISTS orders (id int)"
        rowcount: 0
        statusmessage: CREATE TABLE
        invocation: { module_args: { login_db: shop, query: "CREATE TABLE IF NOT EXISTS orders (id int)" } }
      - *changed
      - *changed
