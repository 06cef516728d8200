'use server'

import { z } from 'zod'
import { createDeliverable, deliverableSchema } from '@/lib/calendar/create-deliverables'
import { deleteDeliverable } from '@/lib/calendar/delete-deliverable'
import { createFeed, revokeFeed } from '@/lib/calendar/feed-address'
import { deliverableIdSchema } from '@/lib/calendar/list-deliverables'
import { updateDeliverable, updateDeliverableSchema } from '@/lib/calendar/update-deliverable'
import { action } from './action'

export const createDeliverableAction = action(deliverableSchema, createDeliverable)
export const updateDeliverableAction = action(updateDeliverableSchema, updateDeliverable)
export const deleteDeliverableAction = action(deliverableIdSchema, deleteDeliverable)
export const createFeedAction = action(z.void(), createFeed)
export const revokeFeedAction = action(z.void(), revokeFeed)
