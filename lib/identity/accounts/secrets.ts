import { createHash, randomBytes } from 'node:crypto'

/** 256 random bits, safe in a URL or a header. */
export function newSecret(): string {
  return randomBytes(32).toString('base64url')
}

/** What is stored of a token or a link. A fast hash is enough, because a random secret is in no dictionary. */
export function hashSecret(secret: string): string {
  return createHash('sha256').update(secret).digest('hex')
}
