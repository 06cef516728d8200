import { z } from 'zod'
import { createCollection, createCollectionSchema } from '@/lib/editing/collections/create-collection'
import { deleteCollection } from '@/lib/editing/collections/delete-collection'
import { listCollections } from '@/lib/editing/collections/list-collections'
import { collectionPathSchema } from '@/lib/editing/collections/managed-collection'
import {
  previewCollectionUpdate,
  updateCollection,
  updateCollectionSchema,
} from '@/lib/editing/collections/update-collection'
import { createWorkspace, createWorkspaceSchema } from '@/lib/editing/workspaces/create-workspace'
import { getServerStatus, serverStatusSchema } from '@/lib/editing/workspaces/get-server-status'
import { listLocaleUsage, localeUsageSchema } from '@/lib/editing/workspaces/list-locale-usage'
import { listWorkspaces } from '@/lib/editing/workspaces/list-workspaces'
import { updateWorkspace, updateWorkspaceSchema } from '@/lib/editing/workspaces/update-workspace'
import { viewWorkspace, viewWorkspaces, workspaceViewSchema } from '@/lib/editing/workspaces/workspace-view'
import { collectionSchema } from '@/lib/identity/access/context'
import { pageSchema, pagingSchema } from '@/lib/platform/paging'
import { getPause, pauseViewSchema } from '@/lib/publishing/schedules/get-pause'
import { pauseWorkspace } from '@/lib/publishing/schedules/pause-workspace'
import { resumedSchema, resumeWorkspace } from '@/lib/publishing/schedules/resume-workspace'
import { siteEndpoint, workspaceEndpoint, type Endpoint } from './endpoint'
import { pageOf } from './page-of'

export const WORKSPACE_ENDPOINTS: Endpoint[] = [
  siteEndpoint({
    name: 'listWorkspaces',
    method: 'GET',
    path: '/workspaces',
    summary: 'List the workspaces that the token may enter',
    schema: pagingSchema,
    answer: pageSchema(workspaceViewSchema),
    operation: async (runtime, principal, paging) =>
      pageOf(await viewWorkspaces(runtime, await listWorkspaces(runtime, principal)), paging),
  }),
  siteEndpoint({
    name: 'createWorkspace',
    method: 'POST',
    path: '/workspaces',
    summary: 'Create a workspace',
    status: 201,
    schema: createWorkspaceSchema,
    answer: workspaceViewSchema,
    operation: async (...given) => ({ ...(await createWorkspace(...given)), paused: false }),
  }),
  workspaceEndpoint({
    name: 'getWorkspace',
    method: 'GET',
    path: '',
    summary: 'Get the workspace, with the abilities that the token holds in it',
    schema: z.object({}),
    answer: workspaceViewSchema.extend({ abilities: z.array(z.string()).readonly() }),
    operation: async (ctx) => ({ ...(await viewWorkspace(ctx)), abilities: ctx.abilities }),
  }),
  workspaceEndpoint({
    name: 'updateWorkspace',
    method: 'PATCH',
    path: '',
    summary: 'Change the name, default zone or locales',
    schema: updateWorkspaceSchema,
    answer: workspaceViewSchema,
    operation: async (ctx, input) => viewWorkspace(ctx, await updateWorkspace(ctx, input)),
  }),
  workspaceEndpoint({
    name: 'getPause',
    method: 'GET',
    path: '/pause',
    summary: 'Get whether publishing is paused, and how much is waiting',
    schema: z.object({}),
    answer: pauseViewSchema,
    operation: getPause,
  }),
  workspaceEndpoint({
    name: 'pauseWorkspace',
    method: 'PUT',
    path: '/pause',
    summary: 'Pause all schedules',
    schema: z.strictObject({}),
    answer: pauseViewSchema,
    operation: pauseWorkspace,
  }),
  workspaceEndpoint({
    name: 'resumeWorkspace',
    method: 'DELETE',
    path: '/pause',
    summary: 'Resume, and suspend the schedules whose time has passed',
    schema: z.strictObject({}),
    answer: resumedSchema,
    operation: resumeWorkspace,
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
