"""Ansible's usual log, without diffs. For runs that record diffs which their user did not ask to see."""

from __future__ import annotations

from ansible.plugins.callback import default

DOCUMENTATION = """
name: driftsift_log
type: stdout
short_description: The default log, without diffs
description:
  - A diff can hold a secret, and a CI system keeps its logs.
extends_documentation_fragment:
  - default_callback
  - result_format_callback
"""


class CallbackModule(default.CallbackModule):
    CALLBACK_NAME = "driftsift_log"

    def v2_on_file_diff(self, result: object) -> None:
        """Prints nothing."""
