import type { z } from 'zod'
import { Refusal } from './refusal'

const ISSUES_SHOWN = 3
const REQUIRED = 'This is required.'

/** Parses outside input, or refuses it with the fields that are wrong. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, { error: plainMessage })
  if (result.success) return result.data
  const { issues } = result.error
  const tooLarge = issues.find(isTooLarge)
  const shown = tooLarge ? [tooLarge] : issues.slice(0, ISSUES_SHOWN)
  throw new Refusal(tooLarge ? 'TOO_LARGE' : 'VALIDATION', shown.map(describe).join(' '), {}, describeIssues(shown))
}

/** What is wrong, for a person to read. */
export function describeIssues(issues: z.core.$ZodIssue[]): string {
  return [...new Set(issues.slice(0, ISSUES_SHOWN).map(describeForPeople))].join(' ')
}

/** Options for a `refine` that guards a size limit, so that it is refused as `TOO_LARGE` and nothing more is checked. */
export function tooLarge(message: string): { message: string; abort: true; params: { tooLarge: true } } {
  return { message, abort: true, params: { tooLarge: true } }
}

function isTooLarge(issue: z.core.$ZodIssue): boolean {
  return issue.code === 'custom' && issue.params?.tooLarge === true
}

function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type' && issue.input === undefined) return REQUIRED
  if (issue.code === 'invalid_key') return issue.issues[0]?.message
  return undefined
}

function describe(issue: z.core.$ZodIssue): string {
  return issue.path.length > 0 ? `${issue.path.join('.').slice(0, 200)}: ${sentenceOf(issue)}` : sentenceOf(issue)
}

/** An issue's sentence for a form. It names the field in words where the message alone could be about any field. */
function describeForPeople(issue: z.core.$ZodIssue): string {
  const key = issue.path.findLast((step) => typeof step === 'string')
  const words = key?.slice(0, 200).replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
  if (!words) return sentenceOf(issue)
  if (issue.message === REQUIRED) return `The ${words} is required.`
  const isTooLong = issue.code === 'too_big' && issue.origin === 'string'
  return isTooLong ? `The ${words} is too long. ${sentenceOf(issue)}` : sentenceOf(issue)
}

function sentenceOf(issue: z.core.$ZodIssue): string {
  return issue.message.slice(0, 300).replace(/\.?$/, '.')
}
