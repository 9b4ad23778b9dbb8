package dev.thumbwright.gallery

import android.os.Bundle
import android.view.ContextThemeWrapper
import android.view.View
import android.widget.*
import androidx.activity.ComponentActivity
import androidx.appcompat.app.AppCompatActivity
import androidx.compose.foundation.layout.*
import androidx.compose.material3.*
import androidx.compose.runtime.*
import androidx.compose.ui.Modifier
import androidx.compose.ui.unit.dp
import java.time.LocalDate

private val ROOMS = (1..60).map { "Room $it" }

/** Long Spinners in both modes, a slider with two thumbs, and a date on wheels. */
class TripActivity : AppCompatActivity() {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        val page = LinearLayout(this).apply { orientation = LinearLayout.VERTICAL }
        fun add(label: String, view: View) {
            page.addView(TextView(this).apply { text = label })
            page.addView(view)
        }
        add("First room", spinner("first", Spinner.MODE_DROPDOWN))
        add("Second room", spinner("second", Spinner.MODE_DIALOG))
        add(
            "Price",
            com.google.android.material.slider.RangeSlider(this).apply {
                valueTo = 500f
                stepSize = 10f
                values = listOf(100f, 300f)
                addOnChangeListener { slider, _, _ ->
                    save("price" to slider.values.joinToString("-") { "${it.toInt()}" })
                }
            },
        )
        add(
            "Arrival",
            DatePicker(ContextThemeWrapper(this, android.R.style.Theme_Holo_Light)).apply {
                calendarViewShown = false
                init(2030, 0, 31) { _, year, month, day ->
                    save("arrival" to LocalDate.of(year, month + 1, day))
                }
            },
        )
        setContentView(page)
    }

    private fun spinner(key: String, mode: Int) =
        Spinner(this, mode).apply {
            adapter = ArrayAdapter(context, android.R.layout.simple_spinner_dropdown_item, ROOMS)
            setSelection(29)
            onItemSelectedListener =
                object : AdapterView.OnItemSelectedListener {
                    override fun onItemSelected(
                        list: AdapterView<*>,
                        row: View?,
                        position: Int,
                        id: Long,
                    ) = save(key to ROOMS[position])

                    override fun onNothingSelected(list: AdapterView<*>) = Unit
                }
        }
}

/** Compose's clock, a slider with two thumbs, and a dropdown that also takes typed text. */
class AlarmActivity : ComponentActivity() {
    @OptIn(ExperimentalMaterial3Api::class)
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        setScreen {
            val time = rememberTimePickerState(9, 0, intent.getBooleanExtra("24", false))
            var range by remember { mutableStateOf(2f..8f) }
            var sound by remember { mutableStateOf("") }
            var expanded by remember { mutableStateOf(false) }
            val state =
                arrayOf("time" to "${time.hour}:${time.minute}", "range" to range, "sound" to sound)
            SideEffect { save(*state) }
            ExposedDropdownMenuBox(expanded, { expanded = it }) {
                TextField(
                    sound,
                    { sound = it },
                    Modifier.menuAnchor(MenuAnchorType.PrimaryEditable),
                    label = { Text("Sound") },
                )
                ExposedDropdownMenu(expanded, { expanded = false }) {
                    for (option in listOf("Bells", "Birds")) {
                        DropdownMenuItem(
                            { Text(option) },
                            {
                                sound = option
                                expanded = false
                            },
                        )
                    }
                }
            }
            RangeSlider(
                range,
                { range = it },
                Modifier.padding(16.dp),
                valueRange = 0f..10f,
                steps = 9,
            )
            TimePicker(time)
        }
    }
}

class DeadlineActivity : ComponentActivity() {
    @OptIn(ExperimentalMaterial3Api::class)
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        setScreen {
            val day = 86_400_000
            val date = rememberDatePickerState(LocalDate.of(2030, 3, 10).toEpochDay() * day)
            val chosen = date.selectedDateMillis?.let { LocalDate.ofEpochDay(it / day) }
            SideEffect { save("date" to chosen) }
            DatePicker(date)
        }
    }
}
