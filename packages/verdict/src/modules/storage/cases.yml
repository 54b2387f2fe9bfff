source: Built from plugins/modules/filesystem.py of community.general, not recorded.
action: community.general.filesystem
cases:
  a device that was wiped:
    verdict: drift
    runs:
      - { changed: false, invocation: &task { module_args: { dev: /dev/vdb, fstype: ext4, state: present } } }
      - { changed: true, invocation: *task }
  a file system that is made anew by force:
    cause: always-changed
    runs:
      - &changed
        changed: true
        invocation: { module_args: { dev: /dev/vdc, fstype: ext4, force: true, state: present } }
      - *changed
      - *changed
---
source: Built from plugins/modules/lvol.py of community.general, not recorded.
action: community.general.lvol
cases:
  volumes of one name in two groups:
    verdict: drift
    runs:
      - - &changed
          changed: true
          vg: fast
          lv: data
          size: 8.0
          invocation: { module_args: { vg: fast, lv: data, size: "10g", state: present } }
        - changed: true
          vg: slow
          lv: data
          size: 80.0
          invocation: &task { module_args: { vg: slow, lv: data, size: "80g", state: present } }
      - - *changed
        - { changed: false, vg: slow, lv: data, size: 80.0, invocation: *task }
  a size that is added on every run:
    cause: always-changed
    runs:
      - &changed2
        changed: true
        vg: fast
        lv: data
        size: 10.0
        invocation: { module_args: { vg: fast, lv: data, size: "+1g", state: present } }
      - *changed2
      - *changed2
---
source: Built from plugins/modules/lvg.py of community.general, not recorded.
action: community.general.lvg
cases:
  a disk that was taken out of its group:
    verdict: drift
    runs:
      - { changed: false, invocation: &task { module_args: { vg: fast, pvs: [/dev/vdb, /dev/vdc], state: present } } }
      - { changed: true, invocation: *task }
  an id that is reset on every run:
    cause: always-changed
    runs:
      - &changed
        changed: true
        invocation: { module_args: { vg: fast, pvs: [/dev/vdb], reset_vg_uuid: true, state: present } }
      - *changed
      - *changed
---
source: Built from plugins/modules/parted.py of community.general, not recorded.
action: community.general.parted
cases:
  one of a disk's two partitions was deleted:
    verdict: drift
    runs:
      - - changed: false
          invocation: &task { module_args: { device: /dev/vdb, number: 1, part_end: "50%", state: present } }
        - changed: true
          invocation: &task2 { module_args: { device: /dev/vdb, number: 2, part_end: "100%", state: present } }
      - - { changed: true, invocation: *task }
        - { changed: false, invocation: *task2 }
