import { z } from 'zod'
import { createToken, createTokenSchema } from '@/lib/identity/accounts/create-token'
import { listTokens, tokenViewSchema } from '@/lib/identity/accounts/list-tokens'
import { revokeToken, revokeTokenSchema } from '@/lib/identity/accounts/revoke-token'
import { createTrust, createTrustSchema } from '@/lib/identity/ci/create-trust'
import { listTrusts, trustViewSchema } from '@/lib/identity/ci/list-trusts'
import { revokeTrust, revokeTrustSchema } from '@/lib/identity/ci/revoke-trust'
import { pageSchema, pagingSchema } from '@/lib/platform/paging'
import { workspaceEndpoint, type Endpoint } from './endpoint'
import { pageOf } from './page-of'

export const CREDENTIAL_ENDPOINTS: Endpoint[] = [
  workspaceEndpoint({
    name: 'listTokens',
    method: 'GET',
    path: '/tokens',
    summary: 'List API tokens',
    schema: pagingSchema,
    answer: pageSchema(tokenViewSchema),
    operation: async (ctx, paging) => pageOf(await listTokens(ctx), paging),
  }),
  workspaceEndpoint({
    name: 'createToken',
    method: 'POST',
    path: '/tokens',
    summary: 'Create an API token',
    status: 201,
    schema: createTokenSchema,
    answer: tokenViewSchema.extend({ token: z.string().describe('The secret, given this once') }),
    operation: createToken,
  }),
  workspaceEndpoint({
    name: 'revokeToken',
    method: 'DELETE',
    path: '/tokens/{tokenId}',
    summary: 'Revoke an API token',
    schema: revokeTokenSchema,
    answer: tokenViewSchema,
    operation: revokeToken,
  }),
  workspaceEndpoint({
    name: 'listCiTrusts',
    method: 'GET',
    path: '/ci-trusts',
    summary: 'List CI trusts',
    schema: pagingSchema,
    answer: pageSchema(trustViewSchema),
    operation: async (ctx, paging) => pageOf(await listTrusts(ctx), paging),
  }),
  workspaceEndpoint({
    name: 'createCiTrust',
    method: 'POST',
    path: '/ci-trusts',
    summary: "Let one repository's pipeline schedule pages with its OIDC token",
    status: 201,
    schema: createTrustSchema,
    answer: trustViewSchema,
    operation: createTrust,
  }),
  workspaceEndpoint({
    name: 'revokeCiTrust',
    method: 'DELETE',
    path: '/ci-trusts/{trustId}',
    summary: 'Revoke a CI trust',
    schema: revokeTrustSchema,
    answer: trustViewSchema,
    operation: revokeTrust,
  }),
]
