import { z } from 'zod'
import { createWebhook, createWebhookSchema, webhookWithSecretSchema } from '@/lib/events/webhooks/create-webhook'
import { deleteWebhook } from '@/lib/events/webhooks/delete-webhook'
import { webhookIdSchema } from '@/lib/events/webhooks/find-webhook'
import {
  deliveryDetailSchema,
  deliverySchema,
  deliveryViewSchema,
  getDelivery,
  listDeliveries,
  listDeliveriesSchema,
} from '@/lib/events/webhooks/list-deliveries'
import { getWebhook, listWebhooks, webhookViewSchema } from '@/lib/events/webhooks/list-webhooks'
import { replayDelivery, replayFailed } from '@/lib/events/webhooks/replay'
import { rotateSecret } from '@/lib/events/webhooks/rotate-secret'
import { testWebhook } from '@/lib/events/webhooks/test-webhook'
import { updateWebhook, updateWebhookSchema } from '@/lib/events/webhooks/update-webhook'
import { pageSchema, pagingSchema } from '@/lib/platform/paging'
import { workspaceEndpoint, type Endpoint } from './endpoint'
import { pageOf } from './page-of'

export const WEBHOOK_ENDPOINTS: Endpoint[] = [
  workspaceEndpoint({
    name: 'listWebhooks',
    method: 'GET',
    path: '/webhooks',
    summary: 'List webhooks, with their health',
    schema: pagingSchema,
    answer: pageSchema(webhookViewSchema),
    operation: async (ctx, paging) => pageOf(await listWebhooks(ctx), paging),
  }),
  workspaceEndpoint({
    name: 'createWebhook',
    method: 'POST',
    path: '/webhooks',
    summary: 'Create a webhook',
    status: 201,
    schema: createWebhookSchema,
    answer: webhookWithSecretSchema,
    operation: createWebhook,
  }),
  workspaceEndpoint({
    name: 'getWebhook',
    method: 'GET',
    path: '/webhooks/{webhookId}',
    summary: 'Get a webhook',
    schema: webhookIdSchema,
    answer: webhookViewSchema,
    operation: getWebhook,
  }),
  workspaceEndpoint({
    name: 'updateWebhook',
    method: 'PATCH',
    path: '/webhooks/{webhookId}',
    summary: 'Change a webhook, or turn it on or off',
    schema: updateWebhookSchema,
    answer: webhookViewSchema,
    operation: updateWebhook,
  }),
  workspaceEndpoint({
    name: 'deleteWebhook',
    method: 'DELETE',
    path: '/webhooks/{webhookId}',
    summary: 'Delete a webhook',
    schema: webhookIdSchema,
    answer: webhookViewSchema,
    operation: deleteWebhook,
  }),
  workspaceEndpoint({
    name: 'rotateWebhookSecret',
    method: 'POST',
    path: '/webhooks/{webhookId}/secret',
    summary: 'Replace the secret of a webhook',
    schema: webhookIdSchema,
    answer: webhookWithSecretSchema,
    operation: rotateSecret,
  }),
  workspaceEndpoint({
    name: 'testWebhook',
    method: 'POST',
    path: '/webhooks/{webhookId}/test',
    summary: 'Send a test event, and wait for the outcome',
    schema: webhookIdSchema,
    answer: deliveryDetailSchema,
    operation: testWebhook,
  }),
  workspaceEndpoint({
    name: 'replayFailedDeliveries',
    method: 'POST',
    path: '/webhooks/{webhookId}/replay',
    summary: 'Send again every event that has failed',
    schema: webhookIdSchema,
    answer: z.object({ replayed: z.int() }),
    operation: replayFailed,
  }),
  workspaceEndpoint({
    name: 'listDeliveries',
    method: 'GET',
    path: '/webhooks/{webhookId}/deliveries',
    summary: 'List the deliveries of a webhook, newest first',
    schema: listDeliveriesSchema,
    answer: pageSchema(deliveryViewSchema),
    operation: listDeliveries,
  }),
  workspaceEndpoint({
    name: 'getDelivery',
    method: 'GET',
    path: '/webhooks/{webhookId}/deliveries/{deliveryId}',
    summary: 'Get a delivery, with its body',
    schema: deliverySchema,
    answer: deliveryDetailSchema,
    operation: getDelivery,
  }),
  workspaceEndpoint({
    name: 'replayDelivery',
    method: 'POST',
    path: '/webhooks/{webhookId}/deliveries/{deliveryId}/replay',
    summary: 'Send one event again, under the same id',
    schema: deliverySchema,
    answer: deliveryDetailSchema,
    operation: replayDelivery,
  }),
]
