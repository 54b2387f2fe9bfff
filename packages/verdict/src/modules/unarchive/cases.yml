source: Built from ansible/modules/unarchive.py of ansible-core 2.20, not recorded.
action: ansible.builtin.unarchive
cases:
  a file that was edited:
    verdict: drift
    runs:
      - changed: false
        dest: /opt/app
        handler: TgzArchive
        invocation: &task { module_args: { src: /srv/app.tgz, dest: /opt/app, remote_src: true } }
      - changed: true
        dest: /opt/app
        handler: TgzArchive
        extract_results: { rc: 0 }
        diff: { prepared: "app/main.py: Size differs\n" }
        invocation: *task
  an archive that is fetched and unpacked on every run:
    cause: remote-archive
    runs:
      - &changed
        changed: true
        dest: /opt/app
        handler: TgzArchive
        extract_results: { rc: 0 }
        invocation: { module_args: { src: "https://example.org/app.tgz", dest: /opt/app, remote_src: true } }
      - *changed
      - *changed
---
source: Built from plugins/modules/win_unzip.ps1 of community.windows, not recorded.
action: community.windows.win_unzip
cases:
  a creates whose file has gone:
    verdict: drift
    runs:
      - { changed: false }
      - &changed { changed: true, src: 'C:\Setup\app.zip', dest: 'C:\App', removed: false }
  an archive that is unpacked on every run:
    cause: remote-archive
    runs:
      - *changed
      - *changed
      - *changed
