source: Built from plugins/modules/mail.py of community.general, not recorded.
action: community.general.mail
cases:
  a message that is sent on every run:
    verdict: []
    runs:
      - &ok
        changed: false
        msg: Mail sent successfully
        result: {}
        invocation: { module_args: { to: ["ops@example.org"], subject: Deployed } }
      - *ok
---
source: Built from plugins/modules/slack.py of community.general, not recorded.
action: community.general.slack
cases:
  a message that says changed on every run:
    cause: always-changed
    runs:
      - &changed
        changed: true
        channel: C0123
        ts: "1767232800.000100"
        invocation: { module_args: { token: VALUE_SPECIFIED_IN_NO_LOG_PARAMETER, msg: Deployed, channel: "#ops" } }
      - *changed
      - *changed
