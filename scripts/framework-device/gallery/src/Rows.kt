package dev.thumbwright.gallery

import android.view.LayoutInflater
import android.view.View
import android.view.ViewGroup
import android.widget.TextView
import androidx.recyclerview.widget.RecyclerView

/** Shows each of the titles in a layout that has a `title` view. */
class Rows(
    private val layout: Int,
    private val titles: List<String>,
    private val bind: View.(String) -> Unit,
) : RecyclerView.Adapter<Rows.Holder>() {
    class Holder(view: View) : RecyclerView.ViewHolder(view)

    override fun getItemCount() = titles.size

    override fun onCreateViewHolder(parent: ViewGroup, viewType: Int) =
        Holder(LayoutInflater.from(parent.context).inflate(layout, parent, false))

    override fun onBindViewHolder(holder: Holder, position: Int) {
        holder.itemView.findViewById<TextView>(R.id.title).text = titles[position]
        holder.itemView.bind(titles[position])
    }
}
