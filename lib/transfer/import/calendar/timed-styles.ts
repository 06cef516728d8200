/** The built-in number formats that show hours. */
const TIMED_FORMATS = ['18', '19', '20', '21', '22']

/** What a format shows as it is written, and its colour or locale. */
const LITERAL = /&quot;.*?&quot;|"[^"]*"|\\.|\[[^\]]*\]|&\w+;/g

const attribute = (tag: string, name: string): string =>
  new RegExp(String.raw`\s${name}=(["'])(.*?)\1`).exec(tag.slice(0, 1000))?.[2] ?? ''

/** The numbers of the cell styles that show a time of day. Nothing else tells a date at midnight from one with no time. */
export function timedStyles(styles: string): Set<string> {
  const formats = new Set(TIMED_FORMATS)
  const timed = new Set<string>()
  let index: number | undefined
  for (const [tag, name] of styles.matchAll(/<(?:\w+:)?(numFmt|cellXfs|xf)(?=[\s/>])[^<>]*>/g)) {
    const id = attribute(tag, 'numFmtId')
    if (name === 'cellXfs') index = 0
    if (name === 'numFmt' && /h/i.test(attribute(tag, 'formatCode').replace(LITERAL, ''))) formats.add(id)
    if (name !== 'xf' || index === undefined) continue
    if (formats.has(id)) timed.add(String(index))
    index += 1
  }
  return timed
}
