import { stringify } from "csv-stringify/sync";
import { withoutControls } from "./markdown.ts";

/** Whatever a playbook's author typed stays text in it. The byte order mark is how Excel knows that it is UTF-8. */
export const asCsv = (columns: string[], rows: object[]) =>
  stringify(rows, {
    columns,
    header: true,
    bom: true,
    escape_formulas: true,
    record_delimiter: "windows",
    quoted_string: true,
    cast: { string: withoutControls },
  });
