export { couldRenderAs } from "@driftsift/verdict";
