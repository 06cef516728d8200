/** Writes each value as JSON, which every YAML parser reads alike. Only a date is unquoted, so that it is read as a date. */
export function frontMatterOf(values: Record<string, unknown>): string {
  const escaped = (value: unknown): string =>
    JSON.stringify(value).replace(
      /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    )
  const lines = Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}: ${value instanceof Date ? value.toISOString() : escaped(value)}\n`)
  return `---\n${lines.join('')}---\n\n`
}
