'use server'

import { createWebhook, createWebhookSchema } from '@/lib/webhooks/create-webhook'
import { deleteWebhook } from '@/lib/webhooks/delete-webhook'
import { webhookIdSchema } from '@/lib/webhooks/find-webhook'
import { deliverySchema } from '@/lib/webhooks/list-deliveries'
import { replayDelivery, replayFailed } from '@/lib/webhooks/replay'
import { rotateSecret } from '@/lib/webhooks/rotate-secret'
import { testWebhook } from '@/lib/webhooks/test-webhook'
import { updateWebhook, updateWebhookSchema } from '@/lib/webhooks/update-webhook'
import { action } from './action'

export const createWebhookAction = action(createWebhookSchema, createWebhook)
export const updateWebhookAction = action(updateWebhookSchema, updateWebhook)
export const deleteWebhookAction = action(webhookIdSchema, deleteWebhook)
export const rotateSecretAction = action(webhookIdSchema, rotateSecret)
export const testWebhookAction = action(webhookIdSchema, testWebhook)
export const replayFailedAction = action(webhookIdSchema, replayFailed)
export const replayDeliveryAction = action(deliverySchema, replayDelivery)
