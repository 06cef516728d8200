import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto'

interface Cost {
  N: number
  r: number
  p: number
}

/** Of OWASP's equivalent scrypt settings, the one that takes 16 MiB a hash rather than 128 MiB. */
const COST: Cost = { N: 2 ** 14, r: 8, p: 5 }

const SALT_BYTES = 16
const KEY_BYTES = 32

/** Checked for an unknown account. It takes as long as a real hash, and no password matches it. */
export const DECOY_HASH = format(randomBytes(SALT_BYTES), randomBytes(KEY_BYTES))

/** The stored hash of an account that has only single sign-on. No password matches it. */
export const NO_PASSWORD = ''

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(SALT_BYTES)
  return format(salt, await derive(password, salt, COST))
}

/** Uses the cost stored with the hash, so that `COST` can rise without locking anyone out. */
export async function verifyPassword(password: string, hash: string): Promise<boolean> {
  const [scheme, N, r, p, salt, key] = hash.split('$')
  if (scheme !== 'scrypt' || !salt || !key) return false
  const derived = await derive(password, Buffer.from(salt, 'base64url'), { N: Number(N), r: Number(r), p: Number(p) })
  return timingSafeEqual(derived, Buffer.from(key, 'base64url'))
}

function format(salt: Buffer, key: Buffer): string {
  return ['scrypt', COST.N, COST.r, COST.p, salt.toString('base64url'), key.toString('base64url')].join('$')
}

/** Derives a key from a password, which is normalized first because keyboards encode accented letters differently. */
function derive(password: string, salt: Buffer, cost: Cost): Promise<Buffer> {
  const options = { ...cost, maxmem: 256 * cost.N * cost.r }
  return new Promise((resolve, reject) => {
    scrypt(password.normalize('NFKC'), salt, KEY_BYTES, options, (error, key) => (error ? reject(error) : resolve(key)))
  })
}
