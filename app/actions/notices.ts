'use server'

import { z } from 'zod'
import { chooseNotices, chooseNoticesSchema } from '@/lib/notify/choices'
import { sendTestMail } from '@/lib/notify/mail/send-test-mail'
import { markNotices, markNoticesSchema } from '@/lib/notify/mark-notices'
import { action } from './action'

export const markNoticesAction = action(markNoticesSchema, markNotices)
export const chooseNoticesAction = action(chooseNoticesSchema, chooseNotices)
export const sendTestMailAction = action(z.void(), sendTestMail)
