import { expect, test } from 'vitest'
import { z } from 'zod'
import { parseInput } from './parse'
import { Refusal, rethrowForScreen } from './refusal'
import { lineSchema, nameSchema } from './schemas'

const schema = z.object({ name: nameSchema, siteName: lineSchema(5), pages: z.array(z.object({ title: z.string() })) })
const valid = { name: 'A', siteName: 'B', pages: [] }

async function told(work: () => unknown) {
  const refused = Promise.resolve().then(work)
  const toProgram = (await refused.catch((error) => error)) as Refusal
  const toPerson = await refused.catch(rethrowForScreen).catch((error) => error.message)
  return { field: toProgram.details.field, message: toProgram.message, toPerson }
}

test.each([
  [{ name: ' ' }, 'name', 'name: Enter a name.', 'Enter a name.'],
  [
    { siteName: 'Too long' },
    'siteName',
    'siteName: Use at most 5 characters.',
    'The site name is too long. Use at most 5 characters.',
  ],
  [
    { name: '', pages: [{}, {}] },
    'name',
    'name: Enter a name. pages.0.title: This is required. pages.1.title: This is required.',
    'Enter a name. The title is required.',
  ],
])('of %j a program learns the field, and a person reads a sentence', async (wrong, field, message, toPerson) => {
  expect(await told(() => parseInput(schema, { ...valid, ...wrong }))).toEqual({ field, message, toPerson })
})

test.each([
  ['expiresAt: That time has passed.', 'expiresAt', 'That time has passed.'],
  ['The hook stopped it: No source.', undefined, 'The hook stopped it: No source.'],
])('an operation that refuses with "%s" is heard in the same two ways', async (message, field, toPerson) => {
  expect(await told(() => Promise.reject(new Refusal('VALIDATION', message)))).toEqual({ field, message, toPerson })
})
