import { format } from 'node:util'

type Variables = Record<string, string | undefined>

const SECRET_NAME = /(SECRET|PASSWORD|TOKEN|KEY|HEARTBEAT_URL)$/
const PASSWORD_IN_URL = /^\w+:\/\/(?:[^/:@]*:(.+)@|.*[?&]password=([^&]+))/

/** An API token or a webhook's signing secret. */
const ISSUED_SECRET = /presstime_[\w-]{43}|whsec_[\w+/=]{20,}/g

/** Shorter secrets are not masked: one such as `postgres` is an ordinary word too, and masking it would give it away. */
const SHORTEST = 10

/** Masks the environment's secrets, and any that Presstime issues with a prefix, in plain text or in JSON. */
export function maskSecrets(line: string, variables: Variables = process.env): string {
  return secretsIn(variables)
    .flatMap((secret) => [JSON.stringify(secret).slice(1, -1), secret])
    .reduce((text, secret) => text.replaceAll(secret, '[secret]'), line)
    .replace(ISSUED_SECRET, '[secret]')
}

function secretsIn(variables: Variables): string[] {
  return Object.entries(variables)
    .flatMap(([name, value = '']) => (SECRET_NAME.test(name) ? [value] : passwordIn(value)))
    .filter((secret) => secret.length >= SHORTEST)
}

/** A URL's password, both encoded and decoded. Unlike `decodeURIComponent`, a query's decoder never throws. */
function passwordIn(url: string): string[] {
  const written = PASSWORD_IN_URL.exec(url)?.slice(1).find(Boolean)
  if (!written) return []
  return [written, new URLSearchParams(`p=${written.replace(/[+&]/g, encodeURIComponent)}`).get('p') ?? '']
}

/**
 * Masks secrets in console output, which bypasses the log. Next.js prints failures there, and a hook may print
 * anything.
 */
export function maskConsole(target: Console = console): void {
  for (const level of ['debug', 'log', 'info', 'warn', 'error'] as const) {
    const print = target[level].bind(target)
    target[level] = (...parts: unknown[]) => print(maskSecrets(format(...parts)))
  }
}
