'use server'

import { action } from './action'

export const markNoticesAction = action('markNotices')
export const chooseNoticesAction = action('chooseNotices')
export const sendTestMailAction = action('sendTestMail')
