export { type CopyProgress, StoreRefusal } from "@driftsift/store";
export { backUp, copyToPostgres, resetPassword } from "./operations/commands.ts";
export { serve } from "./serve.ts";
export { readSettings, SetupError } from "./settings.ts";
