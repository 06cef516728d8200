import { randomBytes, scryptSync } from 'node:crypto'

/** A stored password that takes no time to make or to check, since a hash names its own cost. */
export function cheapHash(password: string): string {
  const [salt, cost] = [randomBytes(16), { N: 16, r: 1, p: 1 }]
  const key = scryptSync(password.normalize('NFKC'), salt, 32, cost)
  return ['scrypt', cost.N, cost.r, cost.p, salt.toString('base64url'), key.toString('base64url')].join('$')
}
