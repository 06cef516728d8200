import { z } from 'zod'
import {
  createDeliverable,
  createDeliverables,
  createDeliverablesSchema,
  deliverableSchema,
} from '@/lib/planning/create-deliverables'
import { deleteDeliverable } from '@/lib/planning/delete-deliverable'
import {
  deliverableIdSchema,
  deliverableViewSchema,
  getDeliverable,
  listDeliverables,
  listDeliverablesSchema,
} from '@/lib/planning/list-deliverables'
import { updateDeliverable, updateDeliverableSchema } from '@/lib/planning/update-deliverable'
import { pageSchema } from '@/lib/platform/paging'
import { workspaceEndpoint, type Endpoint } from './endpoint'

export const DELIVERABLE_ENDPOINTS: Endpoint[] = [
  workspaceEndpoint({
    name: 'listDeliverables',
    method: 'GET',
    path: '/deliverables',
    summary: 'List deliverables, earliest first',
    schema: listDeliverablesSchema,
    answer: pageSchema(deliverableViewSchema),
    operation: listDeliverables,
  }),
  workspaceEndpoint({
    name: 'createDeliverable',
    method: 'POST',
    path: '/deliverables',
    summary: 'Plan a deliverable',
    status: 201,
    schema: deliverableSchema,
    answer: deliverableViewSchema,
    operation: createDeliverable,
  }),
  workspaceEndpoint({
    name: 'createDeliverables',
    method: 'POST',
    path: '/deliverables/batch',
    summary: 'Plan many deliverables, all or none',
    status: 201,
    schema: createDeliverablesSchema,
    answer: z.object({ items: z.array(deliverableViewSchema) }),
    operation: createDeliverables,
  }),
  workspaceEndpoint({
    name: 'getDeliverable',
    method: 'GET',
    path: '/deliverables/{deliverableId}',
    summary: 'Get a deliverable',
    schema: deliverableIdSchema,
    answer: deliverableViewSchema,
    operation: getDeliverable,
  }),
  workspaceEndpoint({
    name: 'updateDeliverable',
    method: 'PATCH',
    path: '/deliverables/{deliverableId}',
    summary: 'Change or move a deliverable',
    schema: updateDeliverableSchema,
    answer: deliverableViewSchema,
    operation: updateDeliverable,
  }),
  workspaceEndpoint({
    name: 'deleteDeliverable',
    method: 'DELETE',
    path: '/deliverables/{deliverableId}',
    summary: 'Delete a deliverable',
    schema: deliverableIdSchema,
    answer: deliverableViewSchema,
    operation: deleteDeliverable,
  }),
]
