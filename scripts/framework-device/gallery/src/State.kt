package dev.thumbwright.gallery

import android.content.Context

/** Records what the user did. The write is synchronous, so a judge never reads a stale file. */
fun Context.save(vararg values: Pair<String, Any?>) {
    val editor = getSharedPreferences("state", Context.MODE_PRIVATE).edit()
    for ((key, value) in values) editor.putString(key, value?.toString())
    editor.commit()
}

/** Adds to a comma-separated record, so that a repeated or stray action shows. */
fun Context.append(key: String, value: Any) {
    val before = getSharedPreferences("state", Context.MODE_PRIVATE).getString(key, null)
    save(key to listOfNotNull(before, value).joinToString(","))
}

/** Whether a test has planted this bug, to show that a flow then fails. */
fun hasBug(name: String) = System.getProperty("gallery.bug") == name
