package dev.thumbwright.gallery

import android.os.Bundle
import android.text.method.LinkMovementMethod
import android.text.style.ClickableSpan
import android.view.View
import android.widget.TextView
import androidx.activity.ComponentActivity
import androidx.appcompat.app.AppCompatActivity
import androidx.compose.foundation.layout.padding
import androidx.compose.material3.Text
import androidx.compose.runtime.*
import androidx.compose.ui.Modifier
import androidx.compose.ui.text.LinkAnnotation
import androidx.compose.ui.text.buildAnnotatedString
import androidx.compose.ui.text.withLink
import androidx.compose.ui.unit.dp
import androidx.core.text.buildSpannedString
import androidx.core.text.inSpans

class MaterialLinksActivity : AppCompatActivity(R.layout.legal) {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        val notice = findViewById<TextView>(R.id.notice)
        notice.movementMethod = LinkMovementMethod.getInstance()
        notice.text = buildSpannedString {
            append("By going on you agree to our ")
            inSpans(link("terms")) { append("Terms of Service") }
            append(", and you confirm that you have read and understood our ")
            inSpans(link("privacy")) { append("Privacy Policy") }
            append(".")
        }
    }

    private fun link(page: String) =
        object : ClickableSpan() {
            override fun onClick(widget: View) {
                append("links", page)
                findViewById<TextView>(R.id.title).text = "Showing $page"
            }
        }
}

class ComposeLinksActivity : ComponentActivity() {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        setScreen {
            var shown by remember { mutableStateOf("") }
            fun link(page: String) =
                LinkAnnotation.Clickable(page) {
                    append("links", page)
                    shown = page
                }
            val notice = buildAnnotatedString {
                append("Read the ")
                withLink(link("guide")) { append("user guide") }
                append(" first. If that does not answer your question, please ")
                withLink(link("support")) { append("contact support") }
                append(".")
            }
            Text(notice, Modifier.padding(16.dp))
            if (shown.isNotEmpty()) Text("Showing $shown", Modifier.padding(16.dp))
        }
    }
}
