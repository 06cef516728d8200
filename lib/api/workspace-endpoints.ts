import { z } from 'zod'
import { createToken, createTokenSchema } from '@/lib/accounts/create-token'
import { listTokens } from '@/lib/accounts/list-tokens'
import { revokeToken, revokeTokenSchema } from '@/lib/accounts/revoke-token'
import { collectionPathSchema } from '@/lib/content/managed-collection'
import { pagingSchema } from '@/lib/core/paging'
import { previewCollectionUpdate, updateCollection, updateCollectionSchema } from '@/lib/editing/update-collection'
import { createCollection, createCollectionSchema } from '@/lib/workspaces/create-collection'
import { createWorkspace, createWorkspaceSchema } from '@/lib/workspaces/create-workspace'
import { deleteCollection } from '@/lib/workspaces/delete-collection'
import { getServerStatus } from '@/lib/workspaces/get-server-status'
import { listCollections } from '@/lib/workspaces/list-collections'
import { listLocaleUsage } from '@/lib/workspaces/list-locale-usage'
import { listWorkspaces } from '@/lib/workspaces/list-workspaces'
import { updateWorkspace, updateWorkspaceSchema } from '@/lib/workspaces/update-workspace'
import { siteEndpoint, workspaceEndpoint, type Endpoint } from './endpoint'
import { pageOf } from './page-of'

export const WORKSPACE_ENDPOINTS: Endpoint[] = [
  siteEndpoint({
    method: 'GET',
    path: '/workspaces',
    summary: 'List the workspaces that the token may enter',
    schema: pagingSchema,
    operation: async (runtime, principal, paging) => pageOf(await listWorkspaces(runtime, principal), paging),
  }),
  siteEndpoint({
    method: 'POST',
    path: '/workspaces',
    summary: 'Create a workspace',
    status: 201,
    schema: createWorkspaceSchema,
    operation: createWorkspace,
  }),
  workspaceEndpoint({
    method: 'GET',
    path: '',
    summary: 'Get the workspace, with the abilities that the token holds in it',
    schema: z.object({}),
    operation: ({ workspace, abilities }) => ({ ...workspace, abilities }),
  }),
  workspaceEndpoint({
    method: 'PATCH',
    path: '',
    summary: 'Change the name, default zone or locales',
    schema: updateWorkspaceSchema,
    operation: updateWorkspace,
  }),
  workspaceEndpoint({
    method: 'GET',
    path: '/locales',
    summary: 'Count what is written in each locale',
    schema: pagingSchema,
    operation: async (ctx, paging) => pageOf(await listLocaleUsage(ctx), paging),
  }),
  workspaceEndpoint({
    method: 'GET',
    path: '/status',
    summary: 'Get the health and set-up of the server',
    schema: z.object({}),
    operation: getServerStatus,
  }),
  workspaceEndpoint({
    method: 'GET',
    path: '/collections',
    summary: 'List collections',
    schema: pagingSchema,
    operation: (ctx, paging) => pageOf(listCollections(ctx), paging),
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/collections',
    summary: 'Create a collection',
    status: 201,
    schema: createCollectionSchema,
    operation: createCollection,
  }),
  workspaceEndpoint({
    method: 'PATCH',
    path: '/collections/{collection}',
    summary: 'Rename a collection or change what it may publish',
    schema: updateCollectionSchema,
    operation: updateCollection,
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/collections/{collection}/preview',
    summary: 'Count the schedules that a change of rule would suspend',
    schema: updateCollectionSchema,
    operation: previewCollectionUpdate,
  }),
  workspaceEndpoint({
    method: 'DELETE',
    path: '/collections/{collection}',
    summary: 'Delete an empty collection',
    schema: collectionPathSchema,
    operation: deleteCollection,
  }),
  workspaceEndpoint({
    method: 'GET',
    path: '/tokens',
    summary: 'List API tokens',
    schema: pagingSchema,
    operation: async (ctx, paging) => pageOf(await listTokens(ctx), paging),
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/tokens',
    summary: 'Create an API token',
    status: 201,
    schema: createTokenSchema,
    operation: createToken,
  }),
  workspaceEndpoint({
    method: 'DELETE',
    path: '/tokens/{tokenId}',
    summary: 'Revoke an API token',
    schema: revokeTokenSchema,
    operation: revokeToken,
  }),
]
