'use server'

import { createWebhook, createWebhookSchema } from '@/lib/events/webhooks/create-webhook'
import { deleteWebhook } from '@/lib/events/webhooks/delete-webhook'
import { webhookIdSchema } from '@/lib/events/webhooks/find-webhook'
import { deliverySchema } from '@/lib/events/webhooks/list-deliveries'
import { replayDelivery, replayFailed } from '@/lib/events/webhooks/replay'
import { rotateSecret } from '@/lib/events/webhooks/rotate-secret'
import { testWebhook } from '@/lib/events/webhooks/test-webhook'
import { updateWebhook, updateWebhookSchema } from '@/lib/events/webhooks/update-webhook'
import { action } from './action'

export const createWebhookAction = action(createWebhookSchema, createWebhook)
export const updateWebhookAction = action(updateWebhookSchema, updateWebhook)
export const deleteWebhookAction = action(webhookIdSchema, deleteWebhook)
export const rotateSecretAction = action(webhookIdSchema, rotateSecret)
export const testWebhookAction = action(webhookIdSchema, testWebhook)
export const replayFailedAction = action(webhookIdSchema, replayFailed)
export const replayDeliveryAction = action(deliverySchema, replayDelivery)
