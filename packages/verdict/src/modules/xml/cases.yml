source: Built from plugins/modules/xml.py of community.general, not recorded.
action: community.general.xml
cases:
  a child that is added in every run:
    cause: appending-edit
    runs:
      - {
          changed: true,
          diff: { before: "<a>\n</a>\n", after: "<a>\n<b/>\n</a>\n" },
          invocation: &add { module_args: { path: /etc/a.xml, xpath: /a, add_children: [b] } },
        }
      - { changed: true, diff: { before: "<a>\n<b/>\n</a>\n", after: "<a>\n<b/>\n<b/>\n</a>\n" }, invocation: *add }
  the same without a diff:
    cause: appending-edit
    runs:
      - &added { changed: true, invocation: *add }
      - *added
  a value that someone changed:
    verdict: drift
    runs:
      - { changed: false, invocation: &limit { module_args: { path: /etc/a.xml, xpath: /a/limit, value: "500" } } }
      - {
          changed: true,
          diff: { before: "<a><limit>5</limit></a>\n", after: "<a><limit>500</limit></a>\n" },
          invocation: *limit,
        }
