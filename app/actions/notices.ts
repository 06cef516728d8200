'use server'

import { z } from 'zod'
import { chooseNotices, chooseNoticesSchema } from '@/lib/events/notices/choices'
import { sendTestMail } from '@/lib/events/notices/mail/send-test-mail'
import { markNotices, markNoticesSchema } from '@/lib/events/notices/mark-notices'
import { action } from './action'

export const markNoticesAction = action(markNoticesSchema, markNotices)
export const chooseNoticesAction = action(chooseNoticesSchema, chooseNotices)
export const sendTestMailAction = action(z.void(), sendTestMail)
