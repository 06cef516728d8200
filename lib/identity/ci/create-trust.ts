import { z } from 'zod'
import { findCollection } from '@/lib/identity/access/find-collection'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import { REVIEW_STATUSES } from '@/lib/identity/access/review-statuses'
import { WITH_OWNER } from '@/lib/identity/accounts/list-tokens'
import { lockMakerToken, makerColumns } from '@/lib/identity/accounts/maker-token'
import { recordEvent } from '@/lib/identity/audit/record'
import { outsideUrlSchema, requireHttps } from '@/lib/platform/fetch-outside'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { lineSchema, listSchema, nameSchema, slugSchema } from '@/lib/platform/schemas'
import { trustView, trustViewSchema, type TrustView } from './list-trusts'
import { providerOf, SCOPE_CLAIMS } from './providers'

const claimsSchema = z
  .record(lineSchema(100).min(1), z.union([lineSchema(500).min(1, 'Give its exact value.'), z.int()]).transform(String))
  .refine((claims) => Object.keys(claims).length <= LIMITS.trustClaims, `Give at most ${LIMITS.trustClaims}.`)
  .refine(
    (claims) => /^\d+$/.test(claims[providerOf(claims)?.claims.repositoryId ?? ''] ?? ''),
    "Give the repository's numeric id, as repository_id (GitHub) or project_id (GitLab). Its name can pass to someone else.",
  )
  .refine(
    (claims) => SCOPE_CLAIMS.some((name) => name in claims),
    'Give a ref or an environment. Otherwise any branch of the repository could publish.',
  )

const createTrustSchema = z.strictObject({
  name: nameSchema,
  issuer: outsideUrlSchema
    .regex(/^[^?#@]*$/, 'An issuer has no query, fragment or password.')
    .describe("Exactly as the token's iss claim has it"),
  claims: claimsSchema.describe(
    "The token's own claim names, with their exact values: repository_id or project_id, and a ref or an environment",
  ),
  collections: listSchema(slugSchema, LIMITS.trustCollections),
  minimumStatus: z.enum(REVIEW_STATUSES).describe('Its editorial ceiling: a less reviewed page is skipped'),
})

export type CreateTrustInput = z.output<typeof createTrustSchema>

/** Lets one repository's pipeline schedule pages in collections that the actor may publish. */
export const createCiTrust = operation({
  input: createTrustSchema,
  output: trustViewSchema,
  http: {
    method: 'POST',
    path: '/ci-trusts',
    summary: "Let one repository's pipeline schedule pages with its OIDC token",
    status: 201,
  },
  desk: 'action',
  async run(ctx, input): Promise<TrustView> {
    const { name, issuer, claims, minimumStatus } = input
    const collections = [...new Set(input.collections)].map((path) => findCollection(ctx, path))
    for (const collection of collections) requireMay(ctx, 'publish', collection)
    const ownerId = ctx.actor.userId
    if (!ownerId) throw new Refusal('FORBIDDEN', 'Only a member, or a token of theirs, may make a trust.')
    requireHttps(ctx.settings, issuer)

    const collectionIds = collections.map(({ id }) => id)
    return ctx.db.transaction(async (tx) => {
      const maker = await lockMakerToken(tx, ctx.actor)
      if (maker?.expiresAt) {
        throw new Refusal('FORBIDDEN', 'A trust would outlast this token, which expires. Make it in Settings instead.')
      }
      const created = await tx.ciTrust.create({
        data: {
          workspaceId: ctx.workspace.id,
          ownerId,
          name,
          issuer,
          claims,
          collectionIds,
          minimumStatus,
          ...makerColumns(maker),
        },
        include: WITH_OWNER,
      })
      const trust = trustView(ctx, created)
      const details = { trustId: trust.id, name, issuer, claims, collections: trust.collections, minimumStatus }
      await recordEvent(tx, ctx, { action: 'ci_trust.created', details })
      return trust
    })
  },
})
