package dev.thumbwright.gallery

import android.os.Bundle
import android.view.View
import android.view.ViewGroup
import android.widget.*
import androidx.appcompat.app.AppCompatActivity
import com.google.android.material.datepicker.MaterialDatePicker
import com.google.android.material.timepicker.MaterialTimePicker
import com.google.android.material.timepicker.TimeFormat
import java.time.Instant
import java.time.LocalTime
import java.time.ZoneOffset

/** A long page with a picker and a slider where a finger that scrolls it is likely to land. */
class BookingActivity : AppCompatActivity(R.layout.booking) {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        fill(
            R.id.about,
            listOf("Harbour House", "Two rooms by the sea", "Breakfast is included", "Free parking"),
        )
        fill(R.id.rules, (1..20).map { "House rule $it" })
        val guests =
            findViewById<NumberPicker>(R.id.guests).apply {
                minValue = 1
                maxValue = 20
                setOnValueChangedListener { _, _, value -> append("guestChanges", value) }
            }
        val temperature = findViewById<SeekBar>(R.id.temperature)
        temperature.setOnSeekBarChangeListener(
            object : SeekBar.OnSeekBarChangeListener {
                override fun onProgressChanged(bar: SeekBar, degrees: Int, fromUser: Boolean) {
                    findViewById<TextView>(R.id.degrees).text = "$degrees °C"
                }

                override fun onStartTrackingTouch(bar: SeekBar) = Unit

                override fun onStopTrackingTouch(bar: SeekBar) = Unit
            }
        )
        findViewById<View>(R.id.book).setOnClickListener {
            save("guests" to guests.value, "temperature" to temperature.progress)
        }
    }

    private fun fill(id: Int, paragraphs: List<String>) {
        val section = findViewById<ViewGroup>(id)
        for (paragraph in paragraphs) {
            val view = layoutInflater.inflate(R.layout.paragraph, section, false) as TextView
            section.addView(view.apply { text = paragraph })
        }
    }
}

class ScheduleActivity : AppCompatActivity(R.layout.schedule) {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        findViewById<View>(R.id.pick_date).setOnClickListener {
            val picker =
                MaterialDatePicker.Builder.datePicker()
                    .setSelection(Instant.parse("2030-03-10T00:00:00Z").toEpochMilli())
                    .build()
            picker.addOnPositiveButtonClickListener {
                show(
                    R.id.date,
                    "date",
                    Instant.ofEpochMilli(it).atOffset(ZoneOffset.UTC).toLocalDate(),
                )
            }
            picker.show(supportFragmentManager, "date")
        }
        findViewById<View>(R.id.pick_time).setOnClickListener {
            val picker =
                MaterialTimePicker.Builder().setTimeFormat(TimeFormat.CLOCK_12H).setHour(9).build()
            picker.addOnPositiveButtonClickListener {
                show(R.id.time, "time", LocalTime.of(picker.hour, picker.minute))
            }
            picker.show(supportFragmentManager, "time")
        }
        val repeats = listOf("Never", "Daily", "Weekly", "Monthly")
        findViewById<Spinner>(R.id.repeat).apply {
            adapter = ArrayAdapter(context, android.R.layout.simple_spinner_dropdown_item, repeats)
            onItemSelectedListener =
                object : AdapterView.OnItemSelectedListener {
                    override fun onItemSelected(
                        parent: AdapterView<*>,
                        view: View?,
                        position: Int,
                        id: Long,
                    ) = save("repeat" to repeats[position])

                    override fun onNothingSelected(parent: AdapterView<*>) = Unit
                }
        }
    }

    private fun show(id: Int, key: String, value: Any) {
        findViewById<TextView>(id).text = value.toString()
        save(key to value)
    }
}
