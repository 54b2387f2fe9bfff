"""Records an Ansible run for driftsift, beside the normal log. MIT licence."""

from __future__ import annotations

import base64
import contextlib
import fcntl
import functools
import hashlib
import html
import json
import os
import re
import stat
import tempfile
import uuid
from collections.abc import Callable, Iterator, Mapping
from datetime import date, datetime, timezone
from pathlib import Path
from typing import Any
from urllib.parse import quote

import yaml
from ansible import constants, context
from ansible.parsing.dataloader import DataLoader
from ansible.parsing.vault import VaultLib
from ansible.plugins.callback import CallbackBase
from ansible.release import __version__ as ansible_version
from jinja2 import Environment, TemplateSyntaxError, nodes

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

TEMPLATE_START = re.compile(r"\{[{%]")
# A key, as in `result['changed']`, is part of a name. Any other quoted text, or a long number, could be a secret.
KEY_OR_LITERAL = re.compile(
    r"""(?P<key>(?<=[\w\])])(?<!\bin)\[(?:'\w+'|"\w+")\])|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\b\d{4,}\b""", re.DOTALL
)
# Only ever parses, so it needs none of Ansible's filters.
JINJA = Environment(extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"])

VAULT_HEADER = "$ANSIBLE_VAULT;"
# Anything shorter is in every run by chance, and the server would keep it.
SHORTEST_VAULT_VALUE = 6
# A shorter line of an encrypted file, such as `[client]`, says nothing by itself.
SHORTEST_VAULT_LINE = 12
# How much of what was written is kept, to be searched for values that Ansible decrypts later.
MOST_CHARACTERS_KEPT = 32_000_000
JINJA_PART = re.compile(r"\{\{.*?\}\}|\{%.*?%\}")
ASSIGNED_WORD = re.compile(r"""=\s*["']?([^\s"']+)""")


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
    if isinstance(value, (list, tuple, set, frozenset)):
        return [text for item in value for text in texts(item)]
    return [str(value if isinstance(value, (str, int, float)) else plain(value))]


def lineage(task: Any) -> Iterator[Any]:
    """The task, the blocks and includes around it, and its play."""
    while task is not None:
        yield task
        task = getattr(task, "_parent", None) or getattr(task, "_play", None)


def yaml_of(holder: Any) -> Mapping[str, Any]:
    """A task, block or play as it was written. Empty for what Ansible makes up itself."""
    source = getattr(holder, "_ds", None)
    return source if isinstance(source, Mapping) else {}


def hides_diff(task: Any) -> bool:
    """Whether `diff: false` applies. Some modules return a diff regardless."""
    if task.diff:
        return False
    return bool(context.CLIARGS.get("diff")) or any("diff" in yaml_of(holder) for holder in lineage(task))


def without_diff(result: Mapping[str, Any]) -> dict[str, Any]:
    kept = {key: value for key, value in result.items() if key != "diff"}
    if isinstance(kept.get("results"), list):
        kept["results"] = [without_diff(item) if isinstance(item, Mapping) else item for item in kept["results"]]
    return kept


def groups_of(result: Any) -> list[str]:
    host = result.host if hasattr(result, "task") else result._host
    return sorted({group.name for group in host.get_groups()} - {"all"})


def host_and_task(result: Any) -> tuple[str, Any]:
    """ansible-core 2.19 made these public."""
    if hasattr(result, "task"):
        return result.host.get_name(), result.task
    return result._host.get_name(), result._task


def is_template(value: object) -> bool:
    return isinstance(value, str) and TEMPLATE_START.search(value) is not None


def without_literals(expression: str) -> str:
    return KEY_OR_LITERAL.sub(lambda found: found["key"] or "'...'", expression)


def variables_in(value: object) -> set[str]:
    """The variables that the templates in a value read: `db` for `{{ db.port }}`."""
    if isinstance(value, Mapping):
        return variables_in([*value.keys(), *value.values()])
    if isinstance(value, (list, tuple)):
        return {name for item in value for name in variables_in(item)}
    return variables_of_template(str(value)) if is_template(value) else set()


# `strategy: free` starts each task again for every host.
@functools.lru_cache(maxsize=1024)
def variables_of_template(text: str) -> set[str]:
    try:
        # Ansible allows escapes, as in a regular expression, that Jinja alone refuses.
        template = JINJA.parse(re.sub(r"\\[^{]", "_", text))
    except TemplateSyntaxError:
        return set()
    names = list(template.find_all(nodes.Name))
    functions = {call.node.name for call in template.find_all(nodes.Call) if isinstance(call.node, nodes.Name)}
    assigned = {name.name for name in names if name.ctx != "load"}
    return {name.name for name in names} - functions - assigned - {"loop", "omit"}


def canonical(value: object) -> object:
    """The same JSON on every release of Ansible. A vault value is its ciphertext, so nothing is decrypted."""
    ciphertext = getattr(value, "_ciphertext", None)
    if ciphertext is not None:
        return {"vault": "".join(texts(ciphertext)[0].split())}
    if isinstance(value, Mapping):
        return {texts(key)[0]: canonical(item) for key, item in value.items() if key is not None}
    if isinstance(value, (list, tuple)):
        return [canonical(item) for item in value]
    return value


def written_action(task: Any) -> str:
    """The module as the playbook names it. Some releases have rendered `action: "{{ name }}"` by now."""
    given = yaml_of(task).get("action") or yaml_of(task).get("local_action")
    module = given.get("module") if isinstance(given, Mapping) else given
    template = re.match(r"\S*\{\{.*?\}\}\S*", module) if isinstance(module, str) else None
    return template[0] if template else re.sub(r"^ansible\.(builtin|legacy)\.", "", task.action)


def arguments_digest(task: Any) -> str:
    arguments = dict(task.args)
    # Releases differ in which of these holds `copy: "{{ options }}"`.
    free_form = [arguments.pop(name) for name in ("_raw_params", "_variable_params") if name in arguments]
    # Ansible's own check of a role's arguments names the folder of the checkout here.
    arguments.pop("validate_args_context", None)
    text = json.dumps(canonical([written_action(task), free_form, arguments]), default=plain, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


def registered_name(task: Any) -> str | None:
    """From ansible-core 2.21, `register` may map several names to parts of the result. The whole is preferred."""
    given = yaml_of(task).get("register")
    if not isinstance(given, Mapping):
        return next(iter(texts(given)), None)
    whole = [name for name, part in given.items() if texts(part) in (["_task.result"], ["_task.polymorphic_result"])]
    return next(iter(texts(whole or list(given))), None)


def is_dynamic_include(holder: Any) -> bool:
    return not getattr(holder, "statically_loaded", True)


def is_in_rescue(task: Any) -> bool:
    """A task's parents are copies that have lost their lists of tasks, but each still has the YAML it came from."""
    sources = [yaml_of(holder) for holder in lineage(task)]
    rescuers = {id(step) for source in sources for step in source.get("rescue") or ()}
    return any(id(source) in rescuers for source in sources)


@functools.cache
def folder_origin(role_path: str, playbook_folder: str) -> str:
    role = Path(role_path).resolve()
    if (role / "meta" / ".galaxy_install_info").exists():
        return "galaxy"
    homes = [
        Path(home).expanduser().resolve() for home in (constants.ANSIBLE_HOME, "/usr/share/ansible", "/etc/ansible")
    ]
    # Some teams keep the project itself in /etc/ansible.
    foreign = [home for home in homes if not Path(playbook_folder).resolve().is_relative_to(home)]
    return "galaxy" if any(role.is_relative_to(home / "roles") for home in foreign) else "project"


def role_origin(task: Any) -> str:
    if task._role._role_collection:
        return "collection"
    return folder_origin(str(task._role._role_path), str(task.get_loader().get_basedir()))


def definition_of(task: Any, include_conditions: list[str]) -> dict[str, Any]:
    """What the playbook says of a task, before any variable is filled in."""

    def shown(expression: str) -> str:
        # A `no_log` that is still a template may turn out true.
        return without_literals(expression) if task.no_log or constants.DEFAULT_NO_LOG else expression

    return {
        "when": list(dict.fromkeys(shown(condition) for condition in [*include_conditions, *texts(task.when)])),
        "register": registered_name(task),
        "notify": texts(task.notify),
        "tags": sorted(set(texts(task.tags))),
        "rescue": is_in_rescue(task),
        "loop": shown(task.loop) if is_template(task.loop) else None,
        "variables": sorted(variables_in([written_action(task), task.args, task.loop])),
        "role_path": task._role._role_path if task._role else None,
        "role_origin": role_origin(task) if task._role else None,
        "arguments_digest": arguments_digest(task),
    }


def extra_variable_names(playbook: Any) -> list[str] | None:
    """Asks for what Ansible has loaded, since `-e @file` may be a pipe or a vault. None if it cannot be had."""
    try:
        names = playbook.get_plays()[0].get_variable_manager().extra_vars
        # Words without `=` end up under this key.
        return sorted(str(name) for name in names if name != "_raw_params")
    except Exception:
        return None


def inventory_sources() -> list[str]:
    """What `-i` named, with paths from the current folder. Empty where ansible.cfg or the default applies."""
    given = texts(context.CLIARGS.get("inventory"))
    if given == texts(constants.DEFAULT_HOST_LIST):
        return []
    return [os.path.relpath(source) if Path(source).is_relative_to(Path.cwd()) else source for source in given]


def leaves_of(value: object, visited: set[int] | None = None) -> Iterator[object]:
    """Keys too. YAML's aliases can make a structure hold itself."""
    if not isinstance(value, (dict, list)):
        yield value
        return
    visited = set() if visited is None else visited
    if id(value) not in visited:
        visited.add(id(value))
        for child in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from leaves_of(child, visited)


def variable_values(text: str) -> list[str]:
    """The values of a YAML or JSON structure, as they are written. Empty for any other text."""
    with contextlib.suppress(ValueError):
        # JSON may be indented with tabs, which YAML refuses.
        text = json.dumps(json.loads(text), ensure_ascii=False)
    try:
        pending = [node for node in yaml.compose_all(text, yaml.BaseLoader) if not isinstance(node, yaml.ScalarNode)]
    except yaml.YAMLError:
        return []
    values, visited = [], set()
    while pending:
        node = pending.pop()
        if isinstance(node, yaml.ScalarNode):
            values.append(node.value)
        elif id(node) not in visited:
            visited.add(id(node))
            pending += [value for _, value in node.value] if isinstance(node, yaml.MappingNode) else node.value
    return values


def looks_made_up(text: str) -> bool:
    return bool(re.search(r"\d", text) and re.search(r"[A-Za-z]", text)) and " " not in text


def parts_of(value: str) -> Iterator[str]:
    """What may turn up without the rest: a line, the text between templates, or a setting's value."""
    pieces = [piece.strip() for line in value.strip().splitlines() for piece in JINJA_PART.split(line)]
    for piece in pieces if len(pieces) > 1 else []:
        assigned = [word for word in ASSIGNED_WORD.findall(piece) if looks_made_up(word)]
        yield from assigned
        is_armour = piece.startswith("-----")
        if not assigned and not is_armour and (len(piece) >= SHORTEST_VAULT_LINE or looks_made_up(piece)):
            yield piece


def spellings_of(value: str) -> set[str]:
    """The value, and what Ansible's filters for JSON, YAML, the shell, URLs, XML and base64 make of it."""
    bare = value.strip()
    if len(bare) < SHORTEST_VAULT_VALUE:
        return set()
    raw = bare.encode(errors="replace")
    return {
        bare,
        json.dumps(bare)[1:-1],
        json.dumps(bare, ensure_ascii=False)[1:-1],
        bare.replace("'", "''"),
        bare.replace("'", "'\"'\"'"),
        quote(raw),
        quote(raw, safe=""),
        html.escape(bare, quote=False),
        html.escape(bare, quote=False).replace('"', "&#34;").replace("'", "&#39;"),
        base64.b64encode(raw).decode(),
        base64.b64encode(value.encode(errors="replace")).decode(),
    }


def texts_in_event(line: str) -> set[str]:
    """Also a command that was split into words, and a file that was slurped."""
    found: set[str] = set()

    def note_joined(fields: dict[str, Any]) -> dict[str, Any]:
        if isinstance(fields.get("cmd"), list):
            found.add(" ".join(map(str, fields["cmd"])))
        if fields.get("encoding") == "base64":
            with contextlib.suppress(ValueError, TypeError):
                found.add(base64.b64decode(fields.get("content", "")).decode(errors="replace"))
        return fields

    event = json.loads(line, object_hook=note_joined)
    return found.union(map(str, leaves_of(event)))


def unnamed_file() -> int:
    """In memory where the system can. Every process appends to it."""
    if hasattr(os, "memfd_create"):
        descriptor = os.memfd_create("driftsift")
    else:
        with tempfile.TemporaryFile() as file:
            descriptor = os.dup(file.fileno())
    fcntl.fcntl(descriptor, fcntl.F_SETFL, os.O_APPEND)
    return descriptor


class VaultWatcher:
    """Learns what comes out of Ansible Vault, and says which of it the recorded events hold anyway.

    Ansible tells a callback nothing of this, and decrypts mostly in forked workers. So its two ways in are wrapped,
    and each process reports to a file that only they can reach.
    """

    def __init__(self, playbook: Any) -> None:
        self.vault = playbook._loader._vault
        self.decrypt = VaultLib.decrypt_and_get_vault_id
        self.reports = unnamed_file()
        self.read_to = 0
        self.reported: set[str] = set()
        self.learnt: set[str] = set()
        self.not_seen_yet: set[str] = set()
        self.seen: set[str] = set()
        self.written: set[str] = set()
        self.written_size = 0
        self.wrap_ansible()
        if self.vault.secrets:
            self.report_loaded(playbook)

    def wrap_ansible(self) -> None:
        load = DataLoader.load

        def decrypt_and_report(*args: Any, **kwargs: Any) -> Any:
            decrypted = self.decrypt(*args, **kwargs)
            with contextlib.suppress(Exception):
                self.report(decrypted[0].decode())
            return decrypted

        def load_and_report(loader: Any, data: Any, *args: Any, **kwargs: Any) -> Any:
            loaded = load(loader, data, *args, **kwargs)
            with contextlib.suppress(Exception):
                if VAULT_HEADER in data:
                    self.report_inline(loaded)
            return loaded

        VaultLib.decrypt_and_get_vault_id = decrypt_and_report
        DataLoader.load = load_and_report

    def report(self, text: str) -> None:
        if text not in self.reported:
            self.reported.add(text)
            os.write(self.reports, (json.dumps(text) + "\n").encode())

    def report_inline(self, data: object) -> None:
        """A `!vault` value that this run never uses may still be on a host, and so in a diff."""
        for leaf in leaves_of(data):
            if hasattr(leaf, "_ciphertext"):
                self.report(texts(leaf._ciphertext)[0])

    def report_loaded(self, playbook: Any) -> None:
        """The inventory, extra variables and roles are read before any callback is."""
        files = playbook._loader._FILE_CACHE
        self.report_inline(list(files.values()))
        paths = [Path(name) for name in files]
        for play in playbook.get_plays()[:1]:
            variables = play.get_variable_manager()
            inventory = variables._inventory
            holders = [*inventory.hosts.values(), *inventory.groups.values()]
            self.report_inline([variables.extra_vars, *(holder.vars for holder in holders)])
            for source in map(Path, inventory._sources):
                paths += source.rglob("*") if os.path.isdir(source) else [source]
        for path in filter(os.path.isfile, paths):
            with contextlib.suppress(OSError), open(path, errors="replace") as file:
                if file.read(len(VAULT_HEADER)) == VAULT_HEADER:
                    self.report(VAULT_HEADER + file.read())

    def values_of(self, text: str) -> set[str]:
        if text in self.learnt:
            return set()
        self.learnt.add(text)
        if text.startswith(VAULT_HEADER):
            try:
                return self.values_of(self.decrypt(self.vault, text)[0].decode())
            except Exception:
                # Another team's vault, or a binary file.
                return set()
        variables = variable_values(text)
        values = [text, *variables, *(part for value in variables or [text] for part in parts_of(value))]
        nested = [self.values_of(value) for value in variables if value.startswith(VAULT_HEADER)]
        return set().union(*map(spellings_of, values), *nested)

    def newly_reported(self) -> set[str]:
        unread = os.pread(self.reports, os.fstat(self.reports).st_size - self.read_to, self.read_to)
        whole = unread[: unread.rfind(b"\n") + 1]
        self.read_to += len(whole)
        return set().union(*(self.values_of(json.loads(line)) for line in whole.splitlines()))

    def first_seen_in(self, line: str) -> list[str]:
        """The values that this event, or an earlier one, holds. Each is given once."""
        new_values = self.newly_reported()
        if not (self.vault.secrets or self.learnt):
            return []
        new_texts = texts_in_event(line) - self.written
        found = occurring(new_values, self.written)
        self.not_seen_yet |= new_values
        found |= occurring(self.not_seen_yet, new_texts)
        self.not_seen_yet -= found
        self.seen |= found
        if self.written_size < MOST_CHARACTERS_KEPT:
            self.written |= new_texts
            self.written_size += sum(map(len, new_texts))
        return sorted(found)


def occurring(values: set[str], among: set[str]) -> set[str]:
    text = "\0".join(among) if values else ""
    return {value for value in values if value in text}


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
        self.vault: VaultWatcher | None = None
        self.entry_count = 0
        # `strategy: free` starts a task once for each host, so a task's id does not name one entry.
        self.latest_entries: dict[str, int] = {}
        self.running_entries: dict[tuple[str, str], int | None] = {}
        self.handler_ids: set[str] = set()
        self.hosts_seen: set[str] = set()
        self.include_definitions: dict[str, dict[str, Any]] = {}
        # By host and task: what the items of a running loop notify.
        self.item_notifications: dict[tuple[str, str], set[str]] = {}
        # By host: each task that changed it, with the names that it notified.
        self.notifications: dict[str, list[tuple[str, set[str]]]] = {}
        self.notifications_answered: dict[tuple[str, str], int] = {}

    def write(self, event: str, **fields: object) -> None:
        if self.output is None:
            return
        time = datetime.now(timezone.utc).isoformat()
        record = {"driftsift": FORMAT_VERSION, "event": event, "run": self.run_id, "time": time, **fields}
        encode = functools.partial(json.dumps, default=plain, skipkeys=True, separators=(",", ":"))
        text = encode(record)
        vaulted = self.vault.first_seen_in(text) if self.vault else None
        if self.vault and event == "stats":
            # A line that is lost or damaged on its way must not leave a value unnamed.
            vaulted = sorted(self.vault.seen)
        line = ((encode({**record, "vault": vaulted}) if vaulted else text) + "\n").encode()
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

    def watch_vault(self, playbook: Any) -> None:
        try:
            self.vault = VaultWatcher(playbook)
        except Exception as error:
            self._display.warning(
                f"driftsift cannot tell which values come from Vault ({type(error).__name__}), "
                "so they are redacted only by their names and shapes."
            )

    @never_fails
    def v2_playbook_on_start(self, playbook: Any) -> None:
        if self.output is not None:
            return
        self.disabled = True
        self.open_output()
        self.disabled = self.output is None
        if not self.disabled:
            self.watch_vault(playbook)
        options = context.CLIARGS
        self.write(
            "start",
            playbook=None if playbook._file_name == "__adhoc_playbook__" else playbook._file_name,
            ansible_version=ansible_version,
            check_mode=bool(options.get("check")),
            diff=bool(options.get("diff")),
            inventory=inventory_sources(),
            limit=options.get("subset"),
            tags=sorted(tag for tag in texts(options.get("tags")) if tag != "all"),
            skip_tags=sorted(texts(options.get("skip_tags"))),
            extra_vars=extra_variable_names(playbook),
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
            **self.definition(task),
        )

    def definition(self, task: Any) -> dict[str, Any]:
        """Empty if Ansible's objects are not as expected. The results are still whole, so that is no gap in the run."""
        # Not remembered by id: a role that is used twice has the same ids under other conditions.
        try:
            definition = definition_of(task, self.include_conditions(task))
            definition["included_by"] = next(
                (parent._uuid for parent in lineage(task._parent) if is_dynamic_include(parent)), None
            )
        except Exception:
            definition = {}
        if is_dynamic_include(task):
            self.include_definitions[task._uuid] = definition
        return definition

    def include_conditions(self, task: Any) -> list[str]:
        """Ansible hands down every `when` but a dynamic include's. That is taken from when the include started,
        because the copy that is the task's parent has been rendered for one host."""
        for parent in lineage(task._parent):
            if is_dynamic_include(parent):
                return list(self.include_definitions[parent._uuid]["when"])
        return []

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

    @never_fails
    def v2_runner_item_on_ok(self, result: Any) -> None:
        self.note_item(result)

    @never_fails
    def v2_runner_item_on_skipped(self, result: Any) -> None:
        self.note_item(result)

    def note_item(self, result: Any) -> None:
        """Only an item's own event has `notify` as rendered for it. An item that `when` skips is never rendered."""
        host, task = host_and_task(result)
        if task.notify:
            self.item_notifications.setdefault((host, task._uuid), set()).update(texts(task.notify))

    def record(self, status: str, result: Any) -> None:
        host, task = host_and_task(result)
        # Ansible has applied no_log to it already.
        data = result.result if hasattr(result, "result") else result._result
        notified_by = self.notifiers(host, task) if task._uuid in self.handler_ids else None
        # Once any item has changed, Ansible notifies for the unchanged items too.
        notified = self.item_notifications.pop((host, task._uuid), None) or set(texts(task.notify))
        if status == "ok" and data.get("changed") and notified:
            self.notifications.setdefault(host, []).append((task._uuid, notified))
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
            groups=None if host in self.hosts_seen else groups_of(result),
            result=without_diff(data) if hides_diff(task) else data,
        )
        self.hosts_seen.add(host)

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
