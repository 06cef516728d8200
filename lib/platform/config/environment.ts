import parseAddresses from 'nodemailer/lib/addressparser'
import { z } from 'zod'

function wholeNumber(min: number, max: number, fallback: number): z.ZodType<number> {
  const error = `must be a whole number from ${min} to ${max}`
  return z.coerce.number({ error }).int(error).min(min, error).max(max, error).default(fallback)
}

/** Otherwise the start of the password would be read as a port, and shown in the error. */
const encodedPassword = z.refine<string>(
  (url) => !/^\w+:\/\/[^/?#@]*:[^/?#@]*[/?#].*@/.test(url),
  'must have any / ? # or @ in its password percent-encoded',
)

const databaseUrl = z
  .string()
  .regex(/^postgres(ql)?:\/\//, 'must start with postgresql://')
  .check(encodedPassword)

const smtpUrl = z
  .string()
  .regex(/^smtps?:\/\//, 'must start with smtp:// or smtps://')
  .check(encodedPassword)
  .refine((url) => URL.canParse(url) && new URL(url).hostname !== '', 'must name a host, and a port if any in digits')

const sender = z.string().refine((text) => {
  const [first, another] = parseAddresses(text)
  return !another && /.@./.test(first?.address ?? '')
}, 'must be one address, such as desk@example.com or The Daily <desk@example.com>')

const publicUrl = z
  .url({ protocol: /^https?$/, abort: true, error: 'must be an address such as https://desk.example.com' })
  .regex(/^\w+:\/\/[^/?#]+\/*$/, 'must have no path, since Presstime is served from the root of its host')

const heartbeatUrl = z
  .url({ protocol: /^https?$/, abort: true, error: 'must be an address such as https://monitor.example.com/ping' })
  .refine(
    (url) => !new URL(url).username && !new URL(url).password,
    'must have no user name or password before its host',
  )

/** TLS is all that proves who sent an ID token, so plain HTTP is for this machine alone. */
const ssoIssuer = z
  .url({ protocol: /^https?$/, abort: true, error: 'must be an address such as https://id.example.com' })
  .refine((url) => {
    const { protocol, hostname } = new URL(url)
    return protocol === 'https:' || ['localhost', '127.0.0.1', '[::1]'].includes(hostname)
  }, 'must start with https://, unless it is on localhost')

/** Each variable on its own. settings.ts has the rules between them. */
export const environmentSchema = z.object({
  PORT: wholeNumber(1, 65_535, 3000),
  PRESSTIME_HOST: z.string().default('127.0.0.1'),
  PRESSTIME_URL: publicUrl.optional(),
  DATABASE_URL: databaseUrl.optional(),
  DIRECT_DATABASE_URL: databaseUrl.optional(),
  PRESSTIME_DATA_DIR: z.string().default('.data'),
  AUTH_SECRET: z.string().optional(),
  CRON_SECRET: z.string().optional(),
  PRESSTIME_METRICS_SECRET: z.string().optional(),
  PRESSTIME_TICKER: z.enum(['on', 'off'], 'must be "on" or "off"').default('on'),
  PRESSTIME_ADMIN_EMAIL: z.string().optional(),
  PRESSTIME_ADMIN_PASSWORD: z.string().optional(),
  PRESSTIME_ADMIN_TOKEN: z.string().optional(),
  PRESSTIME_LOOKAHEAD_SECONDS: wholeNumber(0, 3600, 180),
  PRESSTIME_LEASE_SECONDS: wholeNumber(1, 3600, 30),
  PRESSTIME_COHORT_LIMIT: wholeNumber(1, 1_000_000, 100_000),
  PRESSTIME_CALLS_PER_MINUTE: wholeNumber(1, 1_000_000, 6000),
  PRESSTIME_ALLOW_PRIVATE_URLS: z.enum(['true', 'false'], 'must be "true" or "false"').default('false'),
  SMTP_URL: smtpUrl.optional(),
  PRESSTIME_MAIL_FROM: sender.optional(),
  PRESSTIME_HEARTBEAT_URL: heartbeatUrl.optional(),
  PRESSTIME_SSO_ISSUER: ssoIssuer.optional(),
  PRESSTIME_SSO_CLIENT_ID: z.string().optional(),
  PRESSTIME_SSO_CLIENT_SECRET: z.string().optional(),
  PRESSTIME_SSO_LABEL: z.string().optional(),
  PRESSTIME_CONFIG: z.string().optional(),
  PRESSTIME_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent')
    .optional(),
  VERCEL: z.string().optional(),
  VERCEL_ENV: z.string().optional(),
  VERCEL_URL: z.string().optional(),
  VERCEL_PROJECT_PRODUCTION_URL: z.string().optional(),
})

export const SETTING_NAMES: readonly string[] = Object.keys(environmentSchema.shape)

export type Environment = z.output<typeof environmentSchema>
