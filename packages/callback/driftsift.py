"""Records an Ansible run for driftsift, beside the normal log. MIT licence."""

from __future__ import annotations

import functools
import json
import os
import stat
import uuid
from collections.abc import Callable, Iterator, Mapping
from datetime import date, datetime, timezone
from typing import Any

from ansible import constants, context
from ansible.plugins.callback import CallbackBase
from ansible.release import __version__ as ansible_version

DOCUMENTATION = """
name: driftsift
type: aggregate
short_description: Record a run for driftsift
description:
  - Appends one line of JSON to a file for each event, and leaves the normal log alone.
  - Does nothing unless the output file is set.
options:
  output:
    description: The file to append to. It holds unredacted results, so only its owner can read it.
    type: path
    env:
      - name: DRIFTSIFT_OUTPUT
    ini:
      - section: callback_driftsift
        key: output
"""

FORMAT_VERSION = 1


def never_fails(method: Callable[..., None]) -> Callable[..., None]:
    """Turns any error into one warning, and a mark in the file that the run has a gap."""

    @functools.wraps(method)
    def guarded(self: CallbackModule, *args: Any, **kwargs: Any) -> None:
        try:
            method(self, *args, **kwargs)
        except Exception as error:
            self.report(error)

    return guarded


def plain(value: object) -> object:
    """A JSON form for what `json` does not know. Other objects may be vault values, and are never asked for text."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=str)
    if isinstance(value, bytes):
        return value.decode("utf-8", "replace")
    if isinstance(value, date):
        return value.isoformat()
    return f"<{type(value).__name__}>"


def texts(value: object) -> list[str]:
    """Keywords such as `notify` take one value or a list."""
    if value is None:
        return []
    return [str(item) for item in value] if isinstance(value, (list, tuple, set, frozenset)) else [str(value)]


def lineage(task: Any) -> Iterator[Any]:
    """The task, the blocks and includes around it, and its play."""
    while task is not None:
        yield task
        task = getattr(task, "_parent", None) or getattr(task, "_play", None)


def hides_diff(task: Any) -> bool:
    """Whether `diff: false` applies. Some modules return a diff regardless."""
    if task.diff:
        return False
    sources = (getattr(holder, "_ds", None) for holder in lineage(task))
    return bool(context.CLIARGS.get("diff")) or any(isinstance(ds, Mapping) and "diff" in ds for ds in sources)


def without_diff(result: Mapping[str, Any]) -> dict[str, Any]:
    kept = {key: value for key, value in result.items() if key != "diff"}
    if isinstance(kept.get("results"), list):
        kept["results"] = [without_diff(item) if isinstance(item, Mapping) else item for item in kept["results"]]
    return kept


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "driftsift"
    # Setting `callbacks_enabled` from outside would replace the user's own list.
    CALLBACK_NEEDS_ENABLED = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.run_id = uuid.uuid4().hex
        self.output: int | None = None
        self.warned = False
        self.entry_count = 0
        # `strategy: free` starts a task once for each host, so a task's id does not name one entry.
        self.latest_entries: dict[str, int] = {}
        self.running_entries: dict[tuple[str, str], int | None] = {}
        self.handler_ids: set[str] = set()
        # By host: each task that changed it, with the names that it notified.
        self.notifications: dict[str, list[tuple[str, set[str]]]] = {}
        self.notifications_answered: dict[tuple[str, str], int] = {}

    def write(self, event: str, **fields: object) -> None:
        if self.output is None:
            return
        time = datetime.now(timezone.utc).isoformat()
        record = {"driftsift": FORMAT_VERSION, "event": event, "run": self.run_id, "time": time, **fields}
        line = (json.dumps(record, default=plain, skipkeys=True, separators=(",", ":")) + "\n").encode()
        # Unbuffered, so that a killed job keeps what it did, and a forked worker has nothing to flush.
        while line:
            line = line[os.write(self.output, line) :]

    def report(self, error: Exception) -> None:
        try:
            if not self.warned:
                self.warned = True
                # Another error's text could quote a result.
                cause = str(error) if isinstance(error, OSError) else type(error).__name__
                self._display.warning(f"driftsift could not record all of this run: {cause}")
            self.write("error")
        except Exception:
            self.disabled = True

    def open_output(self) -> None:
        path = self.get_option("output")
        # A playbook that a task starts is not part of this run.
        os.environ.pop("DRIFTSIFT_OUTPUT", None)
        if path:
            self.output = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
            if stat.S_ISREG(os.fstat(self.output).st_mode):
                os.fchmod(self.output, 0o600)
        elif self.CALLBACK_NAME in constants.CALLBACKS_ENABLED:
            self._display.warning("driftsift records nothing: set DRIFTSIFT_OUTPUT to the file that it should write.")

    @never_fails
    def v2_playbook_on_start(self, playbook: Any) -> None:
        if self.output is not None:
            return
        self.disabled = True
        self.open_output()
        self.disabled = self.output is None
        options = context.CLIARGS
        self.write(
            "start",
            playbook=None if playbook._file_name == "__adhoc_playbook__" else playbook._file_name,
            ansible_version=ansible_version,
            check_mode=bool(options.get("check")),
            limit=options.get("subset"),
            tags=sorted(tag for tag in texts(options.get("tags")) if tag != "all"),
            skip_tags=sorted(texts(options.get("skip_tags"))),
        )

    @never_fails
    def v2_playbook_on_play_start(self, play: Any) -> None:
        self.notifications.clear()
        self.notifications_answered.clear()
        self.write("play", id=play._uuid, name=play.get_name(), path=play.get_path())

    @never_fails
    def v2_playbook_on_task_start(self, task: Any, is_conditional: bool) -> None:
        self.start_task(task)

    @never_fails
    def v2_playbook_on_handler_task_start(self, task: Any) -> None:
        self.handler_ids.add(task._uuid)
        self.start_task(task)

    def start_task(self, task: Any) -> None:
        self.entry_count += 1
        self.latest_entries[task._uuid] = self.entry_count
        self.write(
            "task",
            entry=self.entry_count,
            id=task._uuid,
            name=task.get_name(),
            path=task.get_path(),
            role=task._role.get_name() if task._role else None,
            handler=task._uuid in self.handler_ids,
            changed_when=texts(task.changed_when),
        )

    @never_fails
    def v2_runner_on_start(self, host: Any, task: Any) -> None:
        self.running_entries[host.get_name(), task._uuid] = self.latest_entries.get(task._uuid)

    @never_fails
    def v2_runner_on_ok(self, result: Any) -> None:
        self.record("ok", result)

    @never_fails
    def v2_runner_on_failed(self, result: Any, ignore_errors: bool = False) -> None:
        self.record("failed", result)

    @never_fails
    def v2_runner_on_skipped(self, result: Any) -> None:
        self.record("skipped", result)

    @never_fails
    def v2_runner_on_unreachable(self, result: Any) -> None:
        self.record("unreachable", result)

    def record(self, status: str, result: Any) -> None:
        # ansible-core 2.19 made these public. Ansible has applied no_log to them already.
        public = hasattr(result, "result")
        task = result.task if public else result._task
        host = (result.host if public else result._host).get_name()
        data = result.result if public else result._result
        notified_by = self.notifiers(host, task) if task._uuid in self.handler_ids else None
        if status == "ok" and data.get("changed") and task.notify:
            self.notifications.setdefault(host, []).append((task._uuid, set(texts(task.notify))))
        # In a loop this may still be a template. Each item then says where it went.
        delegate = task.delegate_to if "censored" not in data and "{{" not in str(task.delegate_to) else None
        self.write(
            "result",
            entry=self.running_entries.pop((host, task._uuid), None),
            task=task._uuid,
            name=task.get_name(),
            path=task.get_path(),
            host=host,
            status=status,
            action=task.action,
            check_mode=task.check_mode if isinstance(task.check_mode, bool) else None,
            ignore_errors=task.ignore_errors is True or None,
            delegated_to=delegate,
            notified_by=notified_by,
            result=without_diff(data) if hides_diff(task) else data,
        )

    def notifiers(self, host: str, handler: Any) -> list[str]:
        """Ansible's own notify event does not say which task it came from, so names are matched here."""
        names = {handler.name, handler.get_name(), handler.get_name(include_role_fqcn=False)}
        names.update(texts(getattr(handler, "listen", None)))
        sent = self.notifications.get(host, [])
        answered = self.notifications_answered.get((host, handler._uuid), 0)
        self.notifications_answered[host, handler._uuid] = len(sent)
        return [task_id for task_id, notified in sent[answered:] if notified & names]

    @never_fails
    def v2_playbook_on_stats(self, stats: Any) -> None:
        self.write("stats", stats={host: stats.summarize(host) for host in sorted(stats.processed)})
