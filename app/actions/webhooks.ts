'use server'

import { action } from './action'

export const createWebhookAction = action('createWebhook')
export const updateWebhookAction = action('updateWebhook')
export const deleteWebhookAction = action('deleteWebhook')
export const rotateSecretAction = action('rotateWebhookSecret')
export const testWebhookAction = action('testWebhook')
export const replayFailedAction = action('replayFailedDeliveries')
export const replayDeliveryAction = action('replayDelivery')
