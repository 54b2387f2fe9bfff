source: Built from plugins/modules/openssl_privatekey.py of community.crypto, not recorded.
action: community.crypto.openssl_privatekey
cases:
  a key that was deleted:
    verdict: drift
    runs:
      - changed: false
        filename: /etc/ssl/private/shop.key
        size: 4096
        type: RSA
        invocation: &task { module_args: { path: /etc/ssl/private/shop.key, size: 4096, state: present } }
      - { changed: true, filename: /etc/ssl/private/shop.key, size: 4096, type: RSA, invocation: *task }
  a key that is made anew by force:
    cause: always-changed
    runs:
      - &changed
        changed: true
        filename: /etc/ssl/private/shop.key
        size: 4096
        type: RSA
        invocation: { module_args: { path: /etc/ssl/private/shop.key, size: 4096, force: true, state: present } }
      - *changed
      - *changed
---
source: Built from plugins/modules/x509_certificate.py of community.crypto, not recorded.
action: community.crypto.x509_certificate
cases:
  a certificate that was replaced:
    verdict: drift
    runs:
      - changed: false
        filename: /etc/ssl/shop.crt
        privatekey: /etc/ssl/private/shop.key
        invocation: &task
          module_args:
            path: /etc/ssl/shop.crt
            provider: selfsigned
            privatekey_path: /etc/ssl/private/shop.key
            state: present
      - { changed: true, filename: /etc/ssl/shop.crt, privatekey: /etc/ssl/private/shop.key, invocation: *task }
  a certificate that is made anew by force:
    cause: always-changed
    runs:
      - &changed
        changed: true
        filename: /etc/ssl/shop.crt
        privatekey: /etc/ssl/private/shop.key
        invocation:
          module_args:
            path: /etc/ssl/shop.crt
            provider: selfsigned
            privatekey_path: /etc/ssl/private/shop.key
            state: present
            force: true
      - *changed
      - *changed
