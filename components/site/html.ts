import { escapeMarkup } from '@/lib/platform/words'

/** Markup that is safe as it stands. Only `html` and the output of `renderMarkdown` may become one. */
export class Html {
  constructor(readonly source: string) {}
}

type Part = Html | string | false | null | undefined | Part[]

/** A template in which every string is escaped, so that text stays text. Attributes must be in double quotes. */
export function html(strings: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(strings.map((text, index) => text + print(parts[index])).join(''))
}

function print(part: Part): string {
  if (part instanceof Html) return part.source
  if (Array.isArray(part)) return part.map(print).join('')
  return part ? escapeMarkup(part) : ''
}
