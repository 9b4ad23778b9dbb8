package dev.thumbwright.gallery

import android.os.Bundle
import android.widget.*
import androidx.activity.ComponentActivity
import androidx.appcompat.app.AppCompatActivity
import androidx.compose.foundation.layout.*
import androidx.compose.foundation.rememberScrollState
import androidx.compose.foundation.selection.selectable
import androidx.compose.foundation.selection.toggleable
import androidx.compose.foundation.text.KeyboardOptions
import androidx.compose.foundation.verticalScroll
import androidx.compose.material3.*
import androidx.compose.runtime.*
import androidx.compose.ui.Alignment
import androidx.compose.ui.Modifier
import androidx.compose.ui.platform.LocalContext
import androidx.compose.ui.semantics.Role
import androidx.compose.ui.text.input.KeyboardType
import androidx.compose.ui.text.input.PasswordVisualTransformation
import androidx.compose.ui.unit.dp
import com.google.android.material.chip.ChipGroup
import com.google.android.material.textfield.TextInputLayout
import kotlin.math.roundToInt

class MaterialFormActivity : AppCompatActivity(R.layout.sign_up) {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        findViewById<Button>(R.id.submit).setOnClickListener { submit() }
    }

    private fun submit() {
        val error = if ('@' in text(R.id.email)) null else "Enter a valid email"
        findViewById<TextInputLayout>(R.id.email_layout).error = error
        append("attempts", if (error == null) "accepted" else "refused")
        if (error != null) return
        save(
            "name" to text(R.id.name),
            "email" to text(R.id.email),
            "password" to text(R.id.password),
            "country" to text(R.id.country),
            "plan" to text(findViewById<RadioGroup>(R.id.plan).checkedRadioButtonId),
            "interests" to
                findViewById<ChipGroup>(R.id.interests).checkedChipIds.joinToString(",") {
                    text(it)
                },
            "budget" to
                findViewById<com.google.android.material.slider.Slider>(R.id.budget)
                    .value
                    .roundToInt(),
            "newsletter" to findViewById<CompoundButton>(R.id.newsletter).isChecked,
            "terms" to findViewById<CompoundButton>(R.id.terms).isChecked,
        )
        Toast.makeText(this, "Account created", Toast.LENGTH_SHORT).show()
    }

    private fun text(id: Int) = findViewById<TextView?>(id)?.text?.toString().orEmpty()
}

class ComposeFormActivity : ComponentActivity() {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        setScreen { ProfileForm() }
    }
}

@Composable
private fun ProfileForm() {
    val context = LocalContext.current
    var name by remember { mutableStateOf("Guest user") }
    var password by remember { mutableStateOf("") }
    var tooShort by remember { mutableStateOf(false) }
    var language by remember { mutableStateOf("English") }
    var theme by remember { mutableStateOf("Light") }
    var topics by remember { mutableStateOf(emptySet<String>()) }
    var volume by remember { mutableFloatStateOf(3f) }
    var alerts by remember { mutableStateOf(true) }
    var listed by remember { mutableStateOf(false) }
    var saved by remember { mutableStateOf(false) }
    val wide = Modifier.fillMaxWidth()

    Column(
        Modifier.verticalScroll(rememberScrollState()).padding(16.dp),
        Arrangement.spacedBy(8.dp),
    ) {
        OutlinedTextField(
            name,
            { name = it },
            wide,
            label = { Text("Display name") },
            singleLine = true,
        )
        OutlinedTextField(
            password,
            { password = it },
            wide,
            label = { Text("New password") },
            isError = tooShort,
            supportingText = { if (tooShort) Text("Use at least 8 characters") },
            visualTransformation = PasswordVisualTransformation(),
            keyboardOptions = KeyboardOptions(keyboardType = KeyboardType.Password),
            singleLine = true,
        )
        Dropdown("Language", listOf("English", "French", "Hindi", "Spanish"), language) {
            language = it
        }
        Row(horizontalArrangement = Arrangement.spacedBy(16.dp)) {
            for (option in listOf("Light", "Dark", "System")) {
                Row(
                    Modifier.height(48.dp).selectable(theme == option, role = Role.RadioButton) {
                        theme = option
                    },
                    verticalAlignment = Alignment.CenterVertically,
                ) {
                    RadioButton(theme == option, onClick = null)
                    Text(option)
                }
            }
        }
        Row(horizontalArrangement = Arrangement.spacedBy(8.dp)) {
            for (topic in listOf("Art", "Food", "Science")) {
                FilterChip(
                    topic in topics,
                    { topics = if (topic in topics) topics - topic else topics + topic },
                    { Text(topic) },
                )
            }
        }
        Text("Volume")
        Slider(volume, { volume = it }, valueRange = 0f..10f, steps = 9)
        // Apps write both kinds of row: a label beside its control, and one row that is the
        // control.
        Row(verticalAlignment = Alignment.CenterVertically) {
            Text("Alerts", Modifier.weight(1f))
            Switch(alerts, { if (!hasBug("stuck-switch")) alerts = it })
        }
        Row(
            wide.height(48.dp).toggleable(listed, role = Role.Checkbox) { listed = it },
            verticalAlignment = Alignment.CenterVertically,
        ) {
            Checkbox(listed, onCheckedChange = null)
            Text("Public profile")
        }
        Button({
            tooShort = password.length in 1..7
            saved = !tooShort
            context.append("attempts", if (saved) "accepted" else "refused")
            if (saved) {
                context.save(
                    "name" to name,
                    "password" to password,
                    "language" to language,
                    "theme" to theme,
                    "topics" to topics.sorted().joinToString(","),
                    "volume" to volume.roundToInt(),
                    "alerts" to alerts,
                    "public" to listed,
                )
            }
        }) {
            Text("Save")
        }
        if (saved) Text("Profile updated")
    }
}

@OptIn(ExperimentalMaterial3Api::class)
@Composable
private fun Dropdown(
    label: String,
    options: List<String>,
    value: String,
    onChange: (String) -> Unit,
) {
    var expanded by remember { mutableStateOf(false) }
    ExposedDropdownMenuBox(expanded, { expanded = it }) {
        OutlinedTextField(
            value,
            {},
            Modifier.menuAnchor(MenuAnchorType.PrimaryNotEditable).fillMaxWidth(),
            readOnly = true,
            label = { Text(label) },
            trailingIcon = { ExposedDropdownMenuDefaults.TrailingIcon(expanded) },
        )
        ExposedDropdownMenu(expanded, { expanded = false }) {
            for (option in options) {
                DropdownMenuItem(
                    { Text(option) },
                    {
                        onChange(option)
                        expanded = false
                    },
                )
            }
        }
    }
}
