import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { SETTING_NAMES } from './environment'
import { readSettings, SetupError } from './settings'

const DATABASE_URL = 'postgresql://desk@db.example.com/desk'
const vercel = { VERCEL: '1', DATABASE_URL, AUTH_SECRET: 'one', CRON_SECRET: 'two' }

test('with nothing set, it listens on loopback, embeds its database and has no admin or cron secret', () => {
  expect(readSettings({})).toMatchObject({
    port: 3000,
    host: '127.0.0.1',
    url: 'http://localhost:3000',
    databaseUrl: undefined,
    dataDir: resolve('.data'),
    ticker: true,
    admin: undefined,
    cronSecret: undefined,
    lookaheadSeconds: 180,
    leaseSeconds: 30,
    cohortLimit: 100_000,
  })
})

test('an empty variable counts as unset', () => {
  expect(readSettings(Object.fromEntries(SETTING_NAMES.map((name) => [name, ''])))).toEqual(readSettings({}))
})

test.each([
  ['PORT', '65536'],
  ['PORT', '80.5'],
  ['PRESSTIME_URL', 'desk.example.com'],
  ['PRESSTIME_URL', 'https://example.com/desk'],
  ['DATABASE_URL', 'mysql://db.example.com/desk'],
  ['DATABASE_URL', 'postgresql://desk:1234/5678@db.example.com/desk'],
  ['DIRECT_DATABASE_URL', DATABASE_URL],
  ['PRESSTIME_TICKER', 'false'],
  ['PRESSTIME_LOOKAHEAD_SECONDS', '-1'],
  ['PRESSTIME_LEASE_SECONDS', 'soon'],
  ['PRESSTIME_COHORT_LIMIT', '0'],
  ['PRESSTIME_ADMIN_EMAIL', 'admin@example.com'],
  ['SMTP_URL', 'mail.example.com'],
  ['SMTP_URL', 'smtp://mail.example.com:port'],
  ['SMTP_URL', 'smtp://desk:12/34@mail.example.com'],
  ['SMTP_URL', 'smtp://mail.example.com'],
  ['PRESSTIME_MAIL_FROM', 'The Daily'],
  ['PRESSTIME_MAIL_FROM', 'a@example.com, b@example.com'],
  ['PRESSTIME_SSO_ISSUER', 'http://id.example.com'],
  ['PRESSTIME_HEARTBEAT_URL', 'monitor.example.com'],
  ['PRESSTIME_HEARTBEAT_URL', 'https://me:secret@monitor.example.com'],
])('%s=%s is refused by name', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(SetupError)
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^${name} `))
})

test.each([
  'postgres://desk:a%2Fb@db.example.com:5432/desk?sslmode=require',
  'postgresql:///desk?host=/run/postgresql',
])('DATABASE_URL=%s is accepted', (url) => expect(readSettings({ DATABASE_URL: url }).databaseUrl).toBe(url))

test.each(['DATABASE_URL', 'AUTH_SECRET', 'CRON_SECRET'])('on Vercel, %s is required', (name) => {
  expect(() => readSettings({ ...vercel, [name]: '' })).toThrow(`${name} must be set on Vercel.`)
})

test('on Vercel the ticker is off, and the address is the project’s unless one is given', () => {
  const env = { ...vercel, PRESSTIME_TICKER: 'on', VERCEL_PROJECT_PRODUCTION_URL: 'project.example.com' }
  expect(readSettings(env)).toMatchObject({ ticker: false, url: 'https://project.example.com' })
  expect(readSettings({ ...env, PRESSTIME_URL: 'https://desk.example.com/' }).url).toBe('https://desk.example.com')
})

test.each(['preview', 'development'])('a %s deployment has its own address, and neither sweeps nor sends', (kind) => {
  const settings = readSettings({
    ...vercel,
    VERCEL_ENV: kind,
    VERCEL_URL: 'branch.example.com',
    CRON_SECRET: '',
    PRESSTIME_URL: 'https://desk.example.com',
    PRESSTIME_HEARTBEAT_URL: 'https://monitor.example.com',
    SMTP_URL: 'smtp://mail.example.com',
    PRESSTIME_MAIL_FROM: 'desk@example.com',
  })
  expect(settings).toMatchObject({
    isVercelPreview: true,
    url: 'https://branch.example.com',
    ticker: false,
    mail: undefined,
    heartbeatUrl: undefined,
  })
})

test('half of single sign-on is refused, with the names of the rest', () => {
  expect(() => readSettings({ PRESSTIME_SSO_ISSUER: 'https://id.example.com' })).toThrow(
    'PRESSTIME_SSO_CLIENT_ID and PRESSTIME_SSO_CLIENT_SECRET must be set too',
  )
})
