import { z } from 'zod'
import { LIMITS } from '@/lib/platform/limits'
import { lineSchema } from '@/lib/platform/schemas'

/** Looser than `z.email()`, which refuses admin@localhost and addresses in other scripts. */
export const emailSchema = lineSchema(LIMITS.emailLength)
  .toLowerCase()
  .regex(/^[^\s@]+@[^\s@]+$/, 'Enter an email address, such as editor@example.com.')

export const passwordSchema = z.string().max(LIMITS.passwordLength, `Use at most ${LIMITS.passwordLength} characters.`)

export const newPasswordSchema = passwordSchema.min(
  LIMITS.passwordMinLength,
  `Use at least ${LIMITS.passwordMinLength} characters.`,
)
