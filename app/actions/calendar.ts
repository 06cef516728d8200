'use server'

import { action } from './action'

export const createDeliverableAction = action('createDeliverable')
export const updateDeliverableAction = action('updateDeliverable')
export const deleteDeliverableAction = action('deleteDeliverable')
export const createFeedAction = action('createFeed')
export const revokeFeedAction = action('revokeFeed')
