package dev.thumbwright.gallery

import android.os.Bundle
import android.telephony.PhoneNumberFormattingTextWatcher
import android.view.View
import android.widget.EditText
import androidx.activity.ComponentActivity
import androidx.appcompat.app.AppCompatActivity
import androidx.compose.foundation.layout.*
import androidx.compose.foundation.text.KeyboardOptions
import androidx.compose.material3.*
import androidx.compose.runtime.*
import androidx.compose.ui.Modifier
import androidx.compose.ui.text.AnnotatedString
import androidx.compose.ui.text.input.*
import androidx.compose.ui.unit.dp
import androidx.core.widget.doAfterTextChanged

private fun cardDigits(text: CharSequence) = text.filter(Char::isDigit).take(16).toString()

private fun inFours(digits: CharSequence) = digits.chunked(4).joinToString(" ")

class MaterialFormatsActivity : AppCompatActivity(R.layout.payment) {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        val phone = findViewById<EditText>(R.id.phone)
        @Suppress("DEPRECATION")
        phone.addTextChangedListener(PhoneNumberFormattingTextWatcher("US"))
        val card = findViewById<EditText>(R.id.card)
        card.doAfterTextChanged { text ->
            val formatted = inFours(cardDigits(text ?: ""))
            if (text.toString() != formatted) text?.replace(0, text.length, formatted)
        }
        findViewById<View>(R.id.pay).setOnClickListener {
            save("phone" to phone.text, "card" to card.text)
        }
    }
}

class ComposeFormatsActivity : ComponentActivity() {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        setScreen {
            var card by remember { mutableStateOf("") }
            Column(Modifier.padding(16.dp), Arrangement.spacedBy(8.dp)) {
                TextField(
                    card,
                    { card = cardDigits(it) },
                    label = { Text("Card number") },
                    visualTransformation = CardTransformation,
                    keyboardOptions = KeyboardOptions(keyboardType = KeyboardType.Number),
                    singleLine = true,
                )
                Button({ save("card" to card) }) { Text("Add card") }
            }
        }
    }
}

private object CardTransformation : VisualTransformation, OffsetMapping {
    override fun filter(text: AnnotatedString) =
        TransformedText(AnnotatedString(inFours(text)), this)

    override fun originalToTransformed(offset: Int) = offset + (offset - 1) / 4

    override fun transformedToOriginal(offset: Int) = offset - offset / 5
}
