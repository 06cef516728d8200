import { z } from 'zod'
import { collectionSchema, workspaceSchema } from '@/lib/access/context'
import { collectionPathSchema } from '@/lib/content/managed-collection'
import { pageSchema, pagingSchema } from '@/lib/core/paging'
import { previewCollectionUpdate, updateCollection, updateCollectionSchema } from '@/lib/editing/update-collection'
import { createCollection, createCollectionSchema } from '@/lib/workspaces/create-collection'
import { createWorkspace, createWorkspaceSchema } from '@/lib/workspaces/create-workspace'
import { deleteCollection } from '@/lib/workspaces/delete-collection'
import { getServerStatus, serverStatusSchema } from '@/lib/workspaces/get-server-status'
import { listCollections } from '@/lib/workspaces/list-collections'
import { listLocaleUsage, localeUsageSchema } from '@/lib/workspaces/list-locale-usage'
import { listWorkspaces } from '@/lib/workspaces/list-workspaces'
import { updateWorkspace, updateWorkspaceSchema } from '@/lib/workspaces/update-workspace'
import { siteEndpoint, workspaceEndpoint, type Endpoint } from './endpoint'
import { pageOf } from './page-of'

export const WORKSPACE_ENDPOINTS: Endpoint[] = [
  siteEndpoint({
    name: 'listWorkspaces',
    method: 'GET',
    path: '/workspaces',
    summary: 'List the workspaces that the token may enter',
    schema: pagingSchema,
    answer: pageSchema(workspaceSchema),
    operation: async (runtime, principal, paging) => pageOf(await listWorkspaces(runtime, principal), paging),
  }),
  siteEndpoint({
    name: 'createWorkspace',
    method: 'POST',
    path: '/workspaces',
    summary: 'Create a workspace',
    status: 201,
    schema: createWorkspaceSchema,
    answer: workspaceSchema,
    operation: createWorkspace,
  }),
  workspaceEndpoint({
    name: 'getWorkspace',
    method: 'GET',
    path: '',
    summary: 'Get the workspace, with the abilities that the token holds in it',
    schema: z.object({}),
    answer: workspaceSchema.extend({ abilities: z.array(z.string()).readonly() }),
    operation: ({ workspace, abilities }) => ({ ...workspace, abilities }),
  }),
  workspaceEndpoint({
    name: 'updateWorkspace',
    method: 'PATCH',
    path: '',
    summary: 'Change the name, default zone or locales',
    schema: updateWorkspaceSchema,
    answer: workspaceSchema,
    operation: updateWorkspace,
  }),
  workspaceEndpoint({
    name: 'listLocales',
    method: 'GET',
    path: '/locales',
    summary: 'Count what is written in each locale',
    schema: pagingSchema,
    answer: pageSchema(localeUsageSchema),
    operation: async (ctx, paging) => pageOf(await listLocaleUsage(ctx), paging),
  }),
  workspaceEndpoint({
    name: 'getServerStatus',
    method: 'GET',
    path: '/status',
    summary: 'Get the health and set-up of the server',
    schema: z.object({}),
    answer: serverStatusSchema,
    operation: getServerStatus,
  }),
  workspaceEndpoint({
    name: 'listCollections',
    method: 'GET',
    path: '/collections',
    summary: 'List collections',
    schema: pagingSchema,
    answer: pageSchema(collectionSchema),
    operation: (ctx, paging) => pageOf(listCollections(ctx), paging),
  }),
  workspaceEndpoint({
    name: 'createCollection',
    method: 'POST',
    path: '/collections',
    summary: 'Create a collection',
    status: 201,
    schema: createCollectionSchema,
    answer: collectionSchema,
    operation: createCollection,
  }),
  workspaceEndpoint({
    name: 'updateCollection',
    method: 'PATCH',
    path: '/collections/{collection}',
    summary: 'Rename a collection or change what it may publish',
    schema: updateCollectionSchema,
    answer: collectionSchema,
    operation: updateCollection,
  }),
  workspaceEndpoint({
    name: 'previewCollectionUpdate',
    method: 'POST',
    path: '/collections/{collection}/preview',
    summary: 'Count the schedules that a change of rule would suspend',
    schema: updateCollectionSchema,
    answer: z.object({
      suspends: z.int().nullable().describe('Null if the caller may not see its schedules'),
      needsApproval: z.int().nullable().describe('How many more would wait for a second person'),
    }),
    operation: previewCollectionUpdate,
  }),
  workspaceEndpoint({
    name: 'deleteCollection',
    method: 'DELETE',
    path: '/collections/{collection}',
    summary: 'Delete an empty collection',
    schema: collectionPathSchema,
    answer: collectionSchema,
    operation: deleteCollection,
  }),
]
