'use server'

import { z } from 'zod'
import { createDeliverable, deliverableSchema } from '@/lib/planning/create-deliverables'
import { deleteDeliverable } from '@/lib/planning/delete-deliverable'
import { createFeed, revokeFeed } from '@/lib/planning/feed-address'
import { deliverableIdSchema } from '@/lib/planning/list-deliverables'
import { updateDeliverable, updateDeliverableSchema } from '@/lib/planning/update-deliverable'
import { action } from './action'

export const createDeliverableAction = action(deliverableSchema, createDeliverable)
export const updateDeliverableAction = action(updateDeliverableSchema, updateDeliverable)
export const deleteDeliverableAction = action(deliverableIdSchema, deleteDeliverable)
export const createFeedAction = action(z.void(), createFeed)
export const revokeFeedAction = action(z.void(), revokeFeed)
