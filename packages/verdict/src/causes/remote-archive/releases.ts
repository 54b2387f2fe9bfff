/** Of a Jinja tag, such as `{{ app_version }}`. */
export const namesRelease = (tag: string) => /version|release|tag\b/i.test(tag);
