import { z } from 'zod'
import type { Principal } from '@/lib/identity/access/actor'
import type { Workspace } from '@/lib/identity/access/context'
import { emailSchema, newPasswordSchema } from '@/lib/identity/accounts/credentials'
import { createFirstAdmin, SETUP_LINK_PROBLEMS, setupLinkState } from '@/lib/identity/accounts/first-admin'
import { hashPassword } from '@/lib/identity/accounts/passwords'
import { Refusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import { nameSchema } from '@/lib/platform/schemas'
import { createStarterWorkspaceIn, createWorkspaceSchema } from './create-workspace'
import { suggestSlug } from './suggest-slug'

export const completeSetupSchema = z.strictObject({
  token: z.string(),
  name: nameSchema,
  email: emailSchema,
  password: newPasswordSchema,
  siteName: nameSchema,
  timeZone: createWorkspaceSchema.shape.timeZone,
})

/** Spends a set-up link on the first site administrator and their workspace, all or nothing. */
export async function completeSetup(
  runtime: Runtime,
  input: z.output<typeof completeSetupSchema>,
): Promise<Workspace & { admin: Principal }> {
  const { token, name, email, password, siteName, timeZone } = input
  const state = await setupLinkState(runtime, token)
  if (state !== 'open') throw new Refusal('FORBIDDEN', SETUP_LINK_PROBLEMS[state])

  const passwordHash = await hashPassword(password)
  return runtime.db.transaction(async (tx) => {
    const admin = await createFirstAdmin(tx, { name, email, passwordHash })
    if (!admin) throw new Refusal('FORBIDDEN', SETUP_LINK_PROBLEMS.used)
    const workspace = { slug: suggestSlug(siteName) || 'site', name: siteName, timeZone }
    return { ...(await createStarterWorkspaceIn(tx, admin, workspace)), admin }
  })
}
