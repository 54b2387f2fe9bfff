source: Built from plugins/modules/archive.py of community.general, not recorded.
action: community.general.archive
cases:
  a check, which always expects to pack:
    cause: check-mode-artifact
    modes: [apply, check]
    runs:
      - &packed {
          changed: false,
          dest: /srv/conf.tgz,
          state: file,
          invocation: &pack { module_args: { path: [/etc/app], dest: /srv/conf.tgz } },
        }
      - { <<: *packed, changed: true }
  an archive that had to be made again:
    verdict: drift
    runs:
      - *packed
      - { <<: *packed, changed: true }
