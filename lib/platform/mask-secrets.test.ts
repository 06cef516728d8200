import { Console } from 'node:console'
import { PassThrough } from 'node:stream'
import { expect, test } from 'vitest'
import { maskConsole, maskSecrets } from './mask-secrets'

const variables = {
  DATABASE_URL: 'postgresql://desk:long%2Fpass+word@db.example.com/desk',
  SMTP_URL: 'smtp://desk:postgres@mail.example.com',
  DIRECT_DATABASE_URL: 'postgresql://db.example.com/desk?user=desk&password=in-the-query&ssl=true',
  SEARCH_API_KEY: 'a-key-for-a-hook',
  AUTH_SECRET: 'a "quoted" secret',
  PRESSTIME_HEARTBEAT_URL: 'https://monitor.example.com/ping/1234',
  PRESSTIME_URL: 'https://desk.example.com',
}
const logged = (message: string) => JSON.parse(maskSecrets(JSON.stringify({ message }), variables)).message

test.each([
  'long%2Fpass+word',
  'long/pass+word',
  'in-the-query',
  variables.SEARCH_API_KEY,
  variables.AUTH_SECRET,
  variables.PRESSTIME_HEARTBEAT_URL,
  `presstime_${'a'.repeat(43)}`,
  `whsec_${'a+/'.repeat(14)}a=`,
])('%s is masked in the log and in plain text', (secret) => {
  expect(logged(`Refused (${secret}).`)).toBe('Refused ([secret]).')
  expect(maskSecrets(`Refused (${secret}).`, variables)).toBe('Refused ([secret]).')
})

test('an error that is printed to the console is masked, down to its cause', () => {
  const output = new PassThrough()
  const printer = new Console(output)
  maskConsole(printer)
  printer.error('100%', new Error('Refused', { cause: { header: `Bearer presstime_${'a'.repeat(43)}` } }))
  expect(String(output.read())).toMatch(/^100% Error: Refused.*Bearer \[secret\]/s)
})

test('what is no secret stays readable', () => {
  const message = 'postgres at db.example.com, for https://desk.example.com'
  expect(logged(message)).toBe(message)
})
