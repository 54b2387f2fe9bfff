source: Built from plugins/modules/mount.py of ansible.posix, not recorded.
action: ansible.posix.mount
cases:
  a file system that was unmounted:
    verdict: drift
    runs:
      - changed: false
        name: /mnt/data
        src: /dev/vdb
        fstype: ext4
        fstab: /etc/fstab
        invocation: &task { module_args: { path: /mnt/data, src: /dev/vdb, fstype: ext4, state: mounted } }
      - { changed: true, name: /mnt/data, src: /dev/vdb, fstype: ext4, fstab: /etc/fstab, invocation: *task }
  a remount on every run:
    cause: always-changed
    runs:
      - &changed
        changed: true
        name: /mnt/data
        src: /dev/vdb
        fstype: ext4
        fstab: /etc/fstab
        invocation: { module_args: { path: /mnt/data, src: /dev/vdb, fstype: ext4, state: remounted } }
      - *changed
      - *changed
