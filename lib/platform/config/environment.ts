import parseAddresses from 'nodemailer/lib/addressparser'
import { z } from 'zod'

function wholeNumber(min: number, max: number, fallback: number): z.ZodType<number> {
  const error = `must be a whole number from ${min} to ${max}`
  return z.coerce.number({ error }).int(error).min(min, error).max(max, error).default(fallback)
}

/** With one of these characters unencoded, the start of a password would be read as a port and shown in the error. */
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

/** Each variable on its own; settings.ts has the rules between them. The comments make docs/reference/settings.md. */
export const environmentSchema = z.object({
  /** The port to listen on. */
  PORT: wholeNumber(1, 65_535, 3000),
  /** The address to listen on. `0.0.0.0` lets other machines connect. */
  PRESSTIME_HOST: z.string().default('127.0.0.1'),
  /** The public address, with no path, for links, redirects and secure cookies. Unset: `http://localhost:<port>`. */
  PRESSTIME_URL: publicUrl.optional(),
  /** A PostgreSQL server, version 15 or newer. Percent-encode the password. Unset: the embedded database. */
  DATABASE_URL: databaseUrl.optional(),
  /** The connection for migrations and backups, when `DATABASE_URL` goes through a pooler. */
  DIRECT_DATABASE_URL: databaseUrl.optional(),
  /** The folder for the embedded database and the generated secret. */
  PRESSTIME_DATA_DIR: z.string().default('.data'),
  /**
   * Encrypts session cookies. Every instance needs the same one, and changing it signs everyone out. Unset: one is
   * generated into the data folder.
   */
  AUTH_SECRET: z.string().optional(),
  /** The bearer secret of `/api/cron/sweep`. Unset: that route refuses everyone. */
  CRON_SECRET: z.string().optional(),
  /** The bearer secret of `/api/metrics`. Unset: that route refuses everyone. */
  PRESSTIME_METRICS_SECRET: z.string().optional(),
  /** `off` leaves sweeping to `/api/cron/sweep`. */
  PRESSTIME_TICKER: z.enum(['on', 'off'], 'must be "on" or "off"').default('on'),
  /** The first site administrator, on a database with no users. Unset: a one-time set-up link is printed. */
  PRESSTIME_ADMIN_EMAIL: z.string().optional(),
  PRESSTIME_ADMIN_PASSWORD: z.string().optional(),
  /** An API token for the first site administrator. */
  PRESSTIME_ADMIN_TOKEN: z.string().optional(),
  /** How far ahead a sweep waits for coming slots. A cron call waits 240 at most. */
  PRESSTIME_LOOKAHEAD_SECONDS: wholeNumber(0, 3600, 180),
  /** How long a silent worker keeps a workspace's job. */
  PRESSTIME_LEASE_SECONDS: wholeNumber(1, 3600, 30),
  /** The most pages in one cohort. The rest of its slot goes out in the following ones. */
  PRESSTIME_COHORT_LIMIT: wholeNumber(1, 1_000_000, 100_000),
  /** The rate limit of each token and CI trust. */
  PRESSTIME_CALLS_PER_MINUTE: wholeNumber(1, 1_000_000, 6000),
  /** `true` lets a webhook or a CI trust's issuer be plain HTTP, or on a private address. */
  PRESSTIME_ALLOW_PRIVATE_URLS: z.enum(['true', 'false'], 'must be "true" or "false"').default('false'),
  /**
   * The mail server, such as `smtps://user:password@mail.example.com`. Percent-encode the password. Unset: notices
   * stay in the app.
   */
  SMTP_URL: smtpUrl.optional(),
  /** The sender, such as `The Daily <desk@example.com>`. `SMTP_URL` needs it. */
  PRESSTIME_MAIL_FROM: sender.optional(),
  /** An outside monitor's address, pinged once a minute while the scheduler is healthy. */
  PRESSTIME_HEARTBEAT_URL: heartbeatUrl.optional(),
  /** The OpenID Connect issuer for single sign-on. HTTPS, unless it is on localhost. Unset: passwords only. */
  PRESSTIME_SSO_ISSUER: ssoIssuer.optional(),
  /** The client that is registered with that issuer. Set both with the issuer, or none of the three. */
  PRESSTIME_SSO_CLIENT_ID: z.string().optional(),
  PRESSTIME_SSO_CLIENT_SECRET: z.string().optional(),
  /** The words on the single sign-on button, which needs the other three. Unset: `Continue with single sign-on`. */
  PRESSTIME_SSO_LABEL: z.string().optional(),
  /** The path of the config module. Unset: `presstime.config.mjs`, if it exists. */
  PRESSTIME_CONFIG: z.string().optional(),
  /** `debug`, `info`, `warn`, `error` or `silent`. Unset: `info`. */
  PRESSTIME_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent')
    .optional(),
  /**
   * Set by Vercel. It turns the ticker off, and makes `DATABASE_URL`, `AUTH_SECRET` and, in production, `CRON_SECRET`
   * required.
   */
  VERCEL: z.string().optional(),
  /** Set by Vercel. It tells production from a preview. */
  VERCEL_ENV: z.string().optional(),
  /** Set by Vercel. They become the default address of a preview, and of production. */
  VERCEL_URL: z.string().optional(),
  VERCEL_PROJECT_PRODUCTION_URL: z.string().optional(),
})

export const SETTING_NAMES: readonly string[] = Object.keys(environmentSchema.shape)

export type Environment = z.output<typeof environmentSchema>
