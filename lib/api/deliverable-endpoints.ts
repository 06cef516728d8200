import {
  createDeliverable,
  createDeliverables,
  createDeliverablesSchema,
  deliverableSchema,
} from '@/lib/calendar/create-deliverables'
import { deleteDeliverable } from '@/lib/calendar/delete-deliverable'
import {
  deliverableIdSchema,
  getDeliverable,
  listDeliverables,
  listDeliverablesSchema,
} from '@/lib/calendar/list-deliverables'
import { updateDeliverable, updateDeliverableSchema } from '@/lib/calendar/update-deliverable'
import { workspaceEndpoint, type Endpoint } from './endpoint'

export const DELIVERABLE_ENDPOINTS: Endpoint[] = [
  workspaceEndpoint({
    method: 'GET',
    path: '/deliverables',
    summary: 'List deliverables, earliest first',
    schema: listDeliverablesSchema,
    operation: listDeliverables,
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/deliverables',
    summary: 'Plan a deliverable',
    status: 201,
    schema: deliverableSchema,
    operation: createDeliverable,
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/deliverables/batch',
    summary: 'Plan many deliverables, all or none',
    status: 201,
    schema: createDeliverablesSchema,
    operation: createDeliverables,
  }),
  workspaceEndpoint({
    method: 'GET',
    path: '/deliverables/{deliverableId}',
    summary: 'Get a deliverable',
    schema: deliverableIdSchema,
    operation: getDeliverable,
  }),
  workspaceEndpoint({
    method: 'PATCH',
    path: '/deliverables/{deliverableId}',
    summary: 'Change or move a deliverable',
    schema: updateDeliverableSchema,
    operation: updateDeliverable,
  }),
  workspaceEndpoint({
    method: 'DELETE',
    path: '/deliverables/{deliverableId}',
    summary: 'Delete a deliverable',
    schema: deliverableIdSchema,
    operation: deleteDeliverable,
  }),
]
