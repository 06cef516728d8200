import { z } from 'zod'
import { quoted } from '@/lib/platform/words'

const KINDS = ['unclosed_comment', 'script', 'style', 'tag', 'address', 'attribute', 'definition', 'comment'] as const

type Kind = (typeof KINDS)[number]

export const omissionSchema = z
  .object({
    locale: z.string(),
    kind: z.enum(KINDS),
    message: z.string().describe('Names what is removed, for a person'),
  })
  .meta({ id: 'Omission' })

/** One kind of thing that a body has and that its readers do not get. */
export type Omission = z.output<typeof omissionSchema>

/** Called for each thing that is removed from a body, with an example that lets its author find it. */
export type NoteOmission = (kind: Kind, example: string) => void

/** How many names a message lists. It only counts the rest. */
const EXAMPLES = 8
const QUOTATIONS = 3

const NAME_LENGTH = 40

const PHRASES: Record<Kind, (examples: string[]) => string> = {
  unclosed_comment: ([line]) => `Everything from ${line} on, where a comment begins that no “-->” ends`,
  script: (all) => `${counted(all, 'script')} ${quotations(all)}`,
  style: (all) => `${counted(all, 'style sheet')} ${quotations(all)}`,
  tag: (all) => `${counted(all, 'tag')} ${names(all)}, though any text inside stays`,
  address: (all) => `${counted(all, 'address', 'addresses')} ${quotations(all)}, of a kind that a page may not use`,
  attribute: (all) => `${counted(all, 'attribute')} ${names(all)}`,
  definition: (all) => `${counted(all, 'link definition')} ${names(all)}, which no link uses`,
  comment: (all) => `${counted(all, 'comment')} on ${names(all)}`,
}

/** Gathers what `work` notes about one locale's body, the gravest first. */
export function gatherOmissions(locale: string, work: (note: NoteOmission) => unknown): Omission[] {
  const found = new Map<Kind, Set<string>>()
  work((kind, example) => found.set(kind, (found.get(kind) ?? new Set<string>()).add(example)))
  return KINDS.flatMap((kind) => {
    const examples = found.get(kind)
    return examples ? [{ locale, kind, message: PHRASES[kind]([...examples]) }] : []
  })
}

function counted(all: string[], one: string, many = `${one}s`): string {
  return `The ${all.length === 1 ? one : many}`
}

function names(all: string[]): string {
  return listed(all, EXAMPLES, (name) => name.slice(0, NAME_LENGTH).toWellFormed())
}

function quotations(all: string[]): string {
  return listed(all, QUOTATIONS, (text) => quoted(text.replace(/\s+/g, ' ').trim().toWellFormed()))
}

function listed(all: string[], most: number, show: (example: string) => string): string {
  const more = all.length > most ? [`${(all.length - most).toLocaleString('en')} more`] : []
  return new Intl.ListFormat('en-GB').format([...all.slice(0, most).map(show), ...more])
}
