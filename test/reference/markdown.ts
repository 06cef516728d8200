export const code = (text: string): string => `\`${text}\``

export const sentence = (text = ''): string => (text === '' || /[.?]$/.test(text) ? text : `${text}.`)

/** Not padded, so that a change to one row changes one line. */
export function table(headers: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`
  return [headers, headers.map(() => '---'), ...rows].map(line).join('\n')
}
