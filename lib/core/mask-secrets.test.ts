import { expect, test } from 'vitest'
import { maskSecrets } from './mask-secrets'

const variables = {
  DATABASE_URL: 'postgresql://desk:long%2Fpass+word@db.example.com/desk',
  SMTP_URL: 'smtp://desk:postgres@mail.example.com',
  AUTH_SECRET: 'a "quoted" secret',
  PRESSTIME_HEARTBEAT_URL: 'https://monitor.example.com/ping/1234',
  PRESSTIME_URL: 'https://desk.example.com',
}
const logged = (message: string) => JSON.parse(maskSecrets(JSON.stringify({ message }), variables)).message

test.each([
  'long%2Fpass+word',
  'long/pass+word',
  variables.AUTH_SECRET,
  variables.PRESSTIME_HEARTBEAT_URL,
  `presstime_${'a'.repeat(43)}`,
  `whsec_${'a+/'.repeat(14)}a=`,
])('%s never reaches the log', (secret) => {
  expect(logged(`Refused (${secret}).`)).toBe('Refused ([secret]).')
})

test('what is no secret stays readable', () => {
  const message = 'postgres at db.example.com, for https://desk.example.com'
  expect(logged(message)).toBe(message)
})
