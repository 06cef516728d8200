import { resolve } from 'node:path'
import { environmentSchema, type Environment } from './environment'

/** What the operator sets through the environment. docs/reference/settings.md describes each. */
export interface Settings {
  port: number
  host: string
  /** The public address, with no slash at its end. */
  url: string
  databaseUrl: string | undefined
  directDatabaseUrl: string | undefined
  dataDir: string
  authSecret: string | undefined
  cronSecret: string | undefined
  metricsSecret: string | undefined
  ticker: boolean
  onVercel: boolean
  /** Any Vercel deployment but production. It may share production's database, so it never migrates, sweeps or sends. */
  isVercelPreview: boolean
  admin: { email: string; password: string; token: string | undefined } | undefined
  lookaheadSeconds: number
  leaseSeconds: number
  cohortLimit: number
  /** The rate limit of each token and each CI trust. */
  callsPerMinute: number
  /** Whether an address that a user gives may be plain HTTP, or on a private network. */
  allowPrivateUrls: boolean
  /** Undefined when notices stay in the app. */
  mail: { url: string; from: string } | undefined
  heartbeatUrl: string | undefined
  sso: SsoSettings | undefined
  /** Undefined when the operator named no config module. The default file is then optional. */
  configPath: string | undefined
}

export interface SsoSettings {
  issuer: string
  clientId: string
  clientSecret: string
  /** The label of the sign-in button. */
  label: string
}

/** Something that the operator must put right, said in one sentence. */
export class SetupError extends Error {
  override readonly name = 'SetupError'
}

/** Reads the settings, or throws a `SetupError` that names the first bad one. An empty variable counts as unset. */
export function readSettings(variables: Record<string, string | undefined> = process.env): Settings {
  const result = environmentSchema.safeParse(Object.fromEntries(Object.entries(variables).filter(([, value]) => value)))
  if (!result.success) {
    const [issue] = result.error.issues
    throw new SetupError(`${issue?.path.join('')} ${issue?.message}.`)
  }
  const env = result.data
  const onVercel = env.VERCEL !== undefined
  const isVercelPreview = (env.VERCEL_ENV ?? 'production') !== 'production'
  const required = ['DATABASE_URL', 'AUTH_SECRET', ...(isVercelPreview ? [] : (['CRON_SECRET'] as const))] as const
  const missing = required.find((name) => !env[name])
  if (onVercel && missing) throw new SetupError(`${missing} must be set on Vercel.`)
  if (env.DIRECT_DATABASE_URL && !env.DATABASE_URL)
    throw new SetupError('DIRECT_DATABASE_URL needs DATABASE_URL to be set too.')

  return {
    port: env.PORT,
    host: env.PRESSTIME_HOST,
    url: publicUrl(env, isVercelPreview),
    databaseUrl: env.DATABASE_URL,
    directDatabaseUrl: env.DIRECT_DATABASE_URL,
    dataDir: resolve(/* turbopackIgnore: true */ env.PRESSTIME_DATA_DIR),
    authSecret: env.AUTH_SECRET,
    cronSecret: env.CRON_SECRET,
    metricsSecret: env.PRESSTIME_METRICS_SECRET,
    ticker: env.PRESSTIME_TICKER === 'on' && !onVercel && !isVercelPreview,
    onVercel,
    isVercelPreview,
    admin: firstAdmin(env),
    lookaheadSeconds: env.PRESSTIME_LOOKAHEAD_SECONDS,
    leaseSeconds: env.PRESSTIME_LEASE_SECONDS,
    cohortLimit: env.PRESSTIME_COHORT_LIMIT,
    callsPerMinute: env.PRESSTIME_CALLS_PER_MINUTE,
    allowPrivateUrls: env.PRESSTIME_ALLOW_PRIVATE_URLS === 'true',
    mail: isVercelPreview ? undefined : mailSettings(env),
    heartbeatUrl: isVercelPreview ? undefined : env.PRESSTIME_HEARTBEAT_URL,
    sso: ssoSettings(env),
    configPath: env.PRESSTIME_CONFIG,
  }
}

function publicUrl(env: Environment, isVercelPreview: boolean): string {
  if (isVercelPreview && env.VERCEL_URL) return `https://${env.VERCEL_URL}`
  if (env.PRESSTIME_URL) return env.PRESSTIME_URL.replace(/\/+$/, '')
  if (env.VERCEL_PROJECT_PRODUCTION_URL) return `https://${env.VERCEL_PROJECT_PRODUCTION_URL}`
  return `http://localhost:${env.PORT}`
}

function mailSettings({ SMTP_URL: url, PRESSTIME_MAIL_FROM: from }: Environment): Settings['mail'] {
  if (url && !from) throw new SetupError('SMTP_URL needs PRESSTIME_MAIL_FROM to be set too.')
  return url && from ? { url, from } : undefined
}

function ssoSettings(env: Environment): Settings['sso'] {
  const { PRESSTIME_SSO_ISSUER: issuer, PRESSTIME_SSO_CLIENT_ID: clientId, PRESSTIME_SSO_LABEL: label } = env
  const clientSecret = env.PRESSTIME_SSO_CLIENT_SECRET
  if (issuer && clientId && clientSecret) {
    return { issuer, clientId, clientSecret, label: label ?? 'Continue with single sign-on' }
  }
  if (!issuer && !clientId && !clientSecret && !label) return undefined
  const needed = ['PRESSTIME_SSO_ISSUER', 'PRESSTIME_SSO_CLIENT_ID', 'PRESSTIME_SSO_CLIENT_SECRET'] as const
  throw new SetupError(`${needed.filter((name) => !env[name]).join(' and ')} must be set too, for single sign-on.`)
}

function firstAdmin(env: Environment): Settings['admin'] {
  const { PRESSTIME_ADMIN_EMAIL: email, PRESSTIME_ADMIN_PASSWORD: password, PRESSTIME_ADMIN_TOKEN: token } = env
  if (email && password) return { email, password, token }
  if (email || password || token) {
    throw new SetupError('PRESSTIME_ADMIN_EMAIL and PRESSTIME_ADMIN_PASSWORD must both be set to make the first admin.')
  }
  return undefined
}
