source: Built from plugins/modules/synchronize.py of ansible.posix, not recorded.
action: ansible.posix.synchronize
cases:
  a file that was edited:
    verdict: drift
    runs:
      - { changed: false, msg: "", rc: 0, invocation: &task { module_args: { src: site/, dest: /srv/www } } }
      - { changed: true, msg: "<f.st...... index.html\n", rc: 0, invocation: *task }
  times that a new checkout gives its folders:
    cause: module-mismatch
    runs:
      - &changed { changed: true, msg: ".d..t...... ./\n", rc: 0, invocation: *task }
      - *changed
      - *changed
